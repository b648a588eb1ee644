// A batch as one stream after another.
#include "gcm.h"

void snow_snowv_gcm_seal_batch(const snow_snowv_gcm_job* jobs, size_t count) {
  for (size_t i = 0; i < count; i++) gcm_seal_alone(jobs + i);
}
