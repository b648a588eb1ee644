// A batch of UEA2 on ratified instructions, a stream to a lane.
//
// The longest packets run together. A lane is dropped as its packet ends, and the last few streams
// go on alone.
#include "snow3g/lane_order.h"
#include "snow3g/vector_lanes.h"
#include "uea2.h"

enum { ROWS = 32 };  // more would push the packets out of the cache

// vector_apply.S knows this layout.
typedef struct {
  const uint8_t* in;
  uint8_t* out;
  size_t bytes;
} text;

void uea2_apply_rows(const row* z, size_t count, const text* texts, const text* end, size_t done);

NOINLINE void together(const snow_uea2_job* jobs, const uint8_t* order, size_t lanes) {
  // One frame for the keys and then the keystream leaves more of the cache to the packets.
  union {
    lane_keys keys;
    row z[ROWS];
    snow_state alone;
  } scratch;
  text texts[MAX_LANES];
  __builtin_assume(lanes >= FEWEST_LANES);
  for (size_t i = 0; i < lanes; i++) {
    const snow_uea2_job job = jobs[order[i]];
    set_lane_key(&scratch.keys, i, job.key);
    uea2_iv(scratch.keys.iv[i], job.count, job.bearer, job.direction);
    texts[i] = (text){job.in, job.out, uea2_bytes(job.bits)};
  }
  for (size_t i = lanes; i < whole_groups(lanes); i++) texts[i] = (text){0};
  room_for_states room;
  lane_states* const states = states_in(room);
  snow3g_initialise_lanes(states, &scratch.keys, lanes);

  size_t done = 0;
  while (done < texts[FEWEST_LANES - 1].bytes) {
    while (texts[lanes - 1].bytes <= done) lanes--;
    const size_t count = smaller((texts[FEWEST_LANES - 1].bytes - done + 3) / 4, ROWS);
    snow3g_clock_lanes(states, whole_groups(lanes), scratch.z, count);
    for (size_t i = 0, n; (n = smaller(count - i, __riscv_vsetvlmax_e32m2())); i += n) {
      uea2_apply_rows(scratch.z + i, n, texts, texts + whole_groups(lanes), done);
      done += 4 * n;
    }
  }
  for (size_t i = 0; i < lanes; i++) {
    if (texts[i].bytes <= done) continue;
    snow3g_leave_lane(states, i, &scratch.alone);
    snow_snow3g_xor(&scratch.alone, texts[i].in + done, texts[i].out + done, texts[i].bytes - done);
  }
}

NOINLINE void by_length(const snow_uea2_job* jobs, size_t count) {
  for (size_t n; (n = smaller(count, sorted_at_once())); jobs += n, count -= n) {
    uint32_t keys[MOST_SORTED];
    uint8_t order[MOST_SORTED];
    size_t any_bits = 0;
    for (size_t i = 0; i < n; i++) keys[i] = sort_key(i, jobs[i].bits), any_bits |= jobs[i].bits;
    sort_places(order, keys, n);
    size_t done = 0;
    for (size_t lanes; (lanes = smaller(n - done, lanes_at_once())) >= FEWEST_LANES;
         done += lanes) {
      together(jobs, order + done, lanes);
    }
    for (; done < n; done++) uea2_alone(jobs + order[done]);
    if (any_bits % 8 == 0) continue;
    for (size_t i = 0; i < n; i++) uea2_clear_spare_bits(jobs[i].out, jobs[i].bits);
  }
}

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  if (count >= FEWEST_LANES) {
    by_length(jobs, count);
  } else {
    for (size_t i = 0; i < count; i++) uea2_alone(jobs + i);
  }
}
