// A batch of SNOW-V-GCM on ratified instructions. The streams encrypt together, and hash alone.
#include "gcm.h"
#include "snowv/side_by_side.h"

INLINE stream_text text_of(const snow_snowv_gcm_job* job) {
  return (stream_text){job->in, job->out, job->bytes, job};
}

NOINLINE void together(const stream_text* texts, size_t count) {
  gcm_secrets drawn[MAX_STREAMS];
  snowv_xor_together(texts, count, gcm_b_low(), (uint8_t*)drawn, sizeof *drawn);
  for (size_t i = 0; i < count; i++) {
    const snow_snowv_gcm_job* const job = texts[i].job;
    const ghash_block tag = gcm_tag(drawn + i, job->aad, job->aad_bytes, job->out, job->bytes);
    copy_blocks(job->tag, &tag, sizeof tag);
  }
}

SIDE_BY_SIDE_BATCH(snow_snowv_gcm_seal_batch, snow_snowv_gcm_job, text_of, gcm_seal_alone, together)
