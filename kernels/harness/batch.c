// A batch as one call after another, for an algorithm whose function is named by STREAM. A kernel
// may define a better one.
#include "snow.h"

#define JOINED(a, b) a##b
#define BATCH(function) JOINED(function, _batch)

void STREAM(const uint8_t* key, const uint8_t* iv, const uint8_t* in, uint8_t* out, size_t bytes);

__attribute__((weak)) void BATCH(STREAM)(const snow_snowv_job* jobs, size_t count) {
  for (const snow_snowv_job* job = jobs; job != jobs + count; job++) {
    STREAM(job->key, job->iv, job->in, job->out, job->bytes);
  }
}
