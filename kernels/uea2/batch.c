// A batch as one stream after another.
#include "snow.h"

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  for (const snow_uea2_job* job = jobs; count > 0; count--, job++) {
    snow_uea2(job->key, job->count, job->bearer, job->direction, job->in, job->out, job->bits);
  }
}
