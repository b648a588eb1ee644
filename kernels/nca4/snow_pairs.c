// A batch of NCA4 or NIA4 on Xsnowv: pairs, and then any last packet alone.
#include "common/groups.h"
#include "nca4.h"

void SEAL_PAIRS(const tag_job* jobs, const tag_job* end);

void TAG_BATCH(const tag_job* jobs, size_t count) {
  const size_t taken = in_whole_sets(count, 2);
  if (taken) SEAL_PAIRS(jobs, jobs + taken);
  for (size_t i = taken; i < count; i++) tag_alone(jobs + i);
}
