// A batch as one stream after another.
#include "snow.h"

void snow_snowv_batch(const snow_snowv_job* jobs, size_t count) {
  for (const snow_snowv_job* job = jobs; count > 0; count--, job++) {
    snow_snowv(job->key, job->iv, job->in, job->out, job->bytes);
  }
}
