// A batch of SNOW-V-GCM on Xsnowv: pairs, and then any last packet alone.
#include "common/groups.h"
#include "gcm.h"

void SEAL_PAIRS(const snow_snowv_gcm_job* jobs, const snow_snowv_gcm_job* end);

void snow_snowv_gcm_seal_batch(const snow_snowv_gcm_job* jobs, size_t count) {
  const size_t taken = in_whole_sets(count, 2);
  if (taken) SEAL_PAIRS(jobs, jobs + taken);
  for (size_t i = taken; i < count; i++) gcm_seal_alone(jobs + i);
}
