// A batch of SNOW-V on Xsnowv.
#include "groups.h"

NOINLINE void together(const snow_snowv_job* jobs, size_t count) {
  stream_text texts[MAX_GROUPS];
  group_states states;
  for (size_t i = 0; i < count; i++) {
    insert_by_length(texts, i, (stream_text){jobs[i].in, jobs[i].out, jobs[i].bytes, jobs + i});
  }
  for (size_t i = 0; i < count; i++) {
    const snow_snowv_job* const job = texts[i].job;
    snowv_load_groups(&states, i, job->key, job->iv, snowv_plain_b_low());
  }
  snowv_initialise_groups(&states, count, NULL);
  snowv_xor_texts(&states, texts, count);
}

void snow_snowv_batch(const snow_snowv_job* jobs, size_t count) {
  for (size_t n; (n = snowv_set_size(count)) > 0; jobs += n, count -= n) {
    together(jobs, n);
  }
  for (size_t i = 0; i < count; i++) snowv_alone(jobs + i);
}
