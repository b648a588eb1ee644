// A batch of UEA2 on ratified instructions, a stream to a lane.
#include "common/apply_words.h"
#include "common/stream_text.h"
#include "snow3g/vector_lanes.h"
#include "uea2.h"

enum { INITIAL_BYTES = 4 * 33 };

INLINE vuint32m4_t stored_words(const void* words, size_t at, size_t count) {
  return __riscv_vle32_v_u32m4((const uint32_t*)words + at, count);
}

NOINLINE void together(const stream_text* texts, size_t lanes) {
  lane_states states;
  for (size_t i = 0; i < lanes; i++) {
    const snow_uea2_job* const job = texts[i].job;
    uint32_t iv[4];
    uea2_iv(iv, job->count, job->bearer, job->direction);
    snow3g_load_lane(&states, i, job->key, iv);
  }
  snow3g_initialise_lanes(&states, lanes);

  _Alignas(64) uint32_t z[MAX_LANES][LANE_WORDS];
  for (size_t done = 0; done < texts[0].bytes; done += sizeof z[0]) {
    while (texts[lanes - 1].bytes <= done) lanes--;
    snow3g_lane_words(&states, lanes, z, (smaller(texts[0].bytes - done, sizeof z[0]) + 3) / 4);
    for (size_t i = 0; i < lanes; i++) {
      apply_all_words(stored_words, z[i], texts[i].in + done, texts[i].out + done,
                      smaller(texts[i].bytes - done, sizeof z[0]));
    }
  }
}

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  for (size_t n; (n = smaller(count, SORTED_AT_ONCE)); jobs += n, count -= n) {
    stream_text texts[SORTED_AT_ONCE];
    for (size_t i = 0; i < n; i++) {
      insert_by_length(texts, i,
                       (stream_text){jobs[i].in, jobs[i].out, uea2_bytes(jobs[i].bits), jobs + i});
    }
    for (size_t i = 0, lanes; i < n; i += lanes) {
      lanes = smaller(n - i, lanes_at_once());
      // Lanes gain nothing once fewer than FEWEST_LANES of them have text left.
      if (lanes < FEWEST_LANES || texts[i].bytes > texts[i + FEWEST_LANES - 1].bytes * 5 / 4 + INITIAL_BYTES) {
        lanes = 1;
        uea2_alone(texts[i].job);
      } else {
        together(texts + i, lanes);
      }
    }
    for (size_t i = 0; i < n; i++) uea2_clear_spare_bits(jobs[i].out, jobs[i].bits);
  }
}
