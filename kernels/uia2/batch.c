// A batch as one stream after another.
#include "snow.h"

void snow_uia2_batch(const snow_uia2_job* jobs, size_t count) {
  for (const snow_uia2_job* job = jobs; count > 0; count--, job++) {
    snow_uia2(job->key, job->count, job->fresh, job->direction, job->message, job->bits, job->mac);
  }
}
