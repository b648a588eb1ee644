// A batch of SNOW-V-GCM on Xsnowv. The streams encrypt together; each hash fills the datapath
// alone.
#include "gcm.h"
#include "snowv/snow-c/groups.h"

NOINLINE void together(const snow_snowv_gcm_job* jobs, size_t count) {
  stream_text texts[MAX_GROUPS];
  group_states states;
  for (size_t i = 0; i < count; i++) {
    insert_by_length(texts, i, (stream_text){jobs[i].in, jobs[i].out, jobs[i].bytes, jobs + i});
  }
  for (size_t i = 0; i < count; i++) {
    const snow_snowv_gcm_job* const job = texts[i].job;
    snowv_load_groups(&states, i, job->key, job->iv, gcm_b_low());
  }
  _Alignas(64) gcm_secrets drawn[MAX_GROUPS];
  snowv_initialise_groups(&states, count, drawn);
  snowv_xor_texts(&states, texts, count);
  for (size_t i = 0; i < count; i++) {
    const snow_snowv_gcm_job* const job = texts[i].job;
    const ghash_block tag = gcm_tag(drawn + i, job->aad, job->aad_bytes, job->out, job->bytes);
    copy_bytes(job->tag, (const uint8_t*)&tag, sizeof tag);
  }
}

void snow_snowv_gcm_seal_batch(const snow_snowv_gcm_job* jobs, size_t count) {
  for (size_t n; (n = snowv_set_size(count)) > 0; jobs += n, count -= n) {
    together(jobs, n);
  }
  for (size_t i = 0; i < count; i++) gcm_seal_alone(jobs + i);
}
