// A batch of UEA2 on Xsnow3g. Other streams fill the cycles in which one waits for its FSM.
#include "snow3g/snow_groups.h"
#include "uea2.h"

// Two streams do not repay the keystream's trip through memory.
enum { FEWEST_TOGETHER = 3 };

NOINLINE void together(const snow_uea2_job* jobs, size_t count) {
  stream_text texts[MAX_STREAMS];
  group_states states;
  uea2_sort_texts(texts, jobs, count);
  for (size_t i = 0; i < count; i++) {
    const snow_uea2_job* const job = texts[i].job;
    uint32_t iv[4];
    uea2_iv(iv, job->count, job->bearer, job->direction);
    snow3g_load_groups(states.part[0][i], states.part[1][i], job->key, iv);
  }
  snow3g_initialise_groups(&states, count);
  xor_side_by_side(snow3g_keystream_groups, &states, texts, count);
}

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  uea2_in_sets(together, FEWEST_TOGETHER, streams_at_once(), jobs, count);
}
