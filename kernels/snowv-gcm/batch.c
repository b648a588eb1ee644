// A batch as one stream after another.
#include "snow.h"

void snow_snowv_gcm_seal_batch(const snow_snowv_gcm_job* jobs, size_t count) {
  for (const snow_snowv_gcm_job* job = jobs; count > 0; count--, job++) {
    snow_snowv_gcm_seal(job->key, job->iv, job->aad, job->aad_bytes, job->in, job->out, job->bytes,
                        job->tag);
  }
}
