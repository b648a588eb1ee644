// A batch of SNOW-V on ratified instructions.
#include "side_by_side.h"

INLINE stream_text text_of(const snow_snowv_job* job) {
  return (stream_text){job->in, job->out, job->bytes, job};
}

NOINLINE void together(const stream_text* texts, size_t count) {
  stream_set set;
  snowv_xor_together(&set, texts, count, snowv_plain_b_low(), 0);
}

SIDE_BY_SIDE_BATCH(snow_snowv_batch, snow_snowv_job, text_of, snowv_alone, together)
