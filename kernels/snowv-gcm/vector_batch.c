// A batch of SNOW-V-GCM on ratified instructions. The streams encrypt together, and hash alone.
#include "gcm.h"
#include "snowv/vector/side_by_side.h"

INLINE stream_text text_of(const snow_snowv_gcm_job* job) {
  return (stream_text){job->in, job->out, job->bytes, job};
}

NOINLINE void together(const stream_text* texts, size_t count) {
  stream_set set;
  snowv_xor_together(&set, texts, count, gcm_b_low(), sizeof(gcm_secrets));
  for (size_t i = 0; i < count; i++) {
    const snow_snowv_gcm_job* const job = texts[i].job;
    const gcm_secrets* const drawn = (const gcm_secrets*)set.row[i].secrets;
    const ghash_block tag = gcm_tag(drawn, job->aad, job->aad_bytes, job->out, job->bytes);
    copy_block(job->tag, &tag, sizeof tag);
  }
}

SIDE_BY_SIDE_BATCH(snow_snowv_gcm_seal_batch, snow_snowv_gcm_job, text_of, gcm_seal_alone, together)
