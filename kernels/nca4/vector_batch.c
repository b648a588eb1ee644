// A batch of NCA4 or NIA4 on ratified instructions. The streams run together, and hash alone.
#include "nca4.h"
#include "snowv/vector/side_by_side.h"

INLINE stream_text text_of(const tag_job* job) {
  const snow_nca4_job sealed = as_nca4(job);
  return (stream_text){sealed.in, sealed.out, sealed.bytes, job};
}

NOINLINE void together(const stream_text* texts, size_t count) {
  stream_set set;
  snowv_xor_together(&set, texts, count, snowv_plain_b_low(), sizeof(gcm_secrets));
  for (size_t i = 0; i < count; i++) {
    const snow_nca4_job job = as_nca4(texts[i].job);
    const gcm_secrets* const drawn = (const gcm_secrets*)set.row[i].secrets;
    const ghash_block tag = gcm_tag(drawn, job.aad, job.aad_bytes, job.out, job.bytes);
    copy_block(job.tag, &tag, job.tag_bytes);
  }
}

SIDE_BY_SIDE_BATCH(TAG_BATCH, tag_job, text_of, tag_alone, together)
