// A batch of UEA2 on Xsnow3g. Streams of like length run together, one to a lane; the others, and
// those that are not word-aligned, run alone.
#include "snow3g/snow_groups.h"
#include "uea2.h"

enum {
  MAX_LANES = 16,  // by then the memory port sets the pace
  WINDOW = 32,     // jobs that are sorted at a time
  LAP_BYTES = 64,
};

// As snow_lanes.S lays it out.
typedef struct {
  const uint8_t* in[MAX_LANES];
  uint8_t* out[MAX_LANES];
  _Alignas(64) uint32_t cells[MAX_LANES][16];  // each stream's first LFSR
  uint32_t saved[20][MAX_LANES];               // the registers, between calls
} lane_streams;

void uea2_initialise_lanes(lane_streams* streams, size_t lanes);
void uea2_xor_lanes(lane_streams* streams, size_t lanes, size_t laps);

INLINE size_t laps_of(size_t bytes) { return (bytes + LAP_BYTES - 1) / LAP_BYTES; }

INLINE void copy_part(uint8_t* to, const uint8_t* from, size_t bytes) {
  __riscv_vse8(to, __riscv_vle8_v_u8m4(from, bytes), bytes);
}

// The texts are in order of falling length, so that those that have ended drop off the end of vl. A
// text's last lap, if it is partial, goes through its row of `cells`, which is free by then.
NOINLINE void together(const stream_text* texts, size_t lanes) {
  lane_streams streams;
  for (size_t i = 0; i < lanes; i++) {
    const snow_uea2_job* const job = texts[i].job;
    uint32_t iv[4];
    uea2_iv(iv, job->count, job->bearer, job->direction);
    snow3g_load_groups(streams.cells[i], streams.cells[i] + 8, job->key, iv);
    streams.in[i] = texts[i].in, streams.out[i] = texts[i].out;
  }
  uea2_initialise_lanes(&streams, lanes);

  for (size_t done = 0; lanes > 0;) {
    const size_t whole = (texts[lanes - 1].bytes - done) / LAP_BYTES;
    if (whole) uea2_xor_lanes(&streams, lanes, whole);
    done += whole * LAP_BYTES;
    while (lanes > 0 && texts[lanes - 1].bytes == done) lanes--;

    size_t going_on = lanes;
    for (; going_on > 0 && texts[going_on - 1].bytes < done + LAP_BYTES; going_on--) {
      const size_t i = going_on - 1;
      streams.in[i] = streams.out[i] = (uint8_t*)streams.cells[i];
      copy_part(streams.out[i], texts[i].in + done, texts[i].bytes - done);
    }
    if (going_on == lanes) continue;
    uea2_xor_lanes(&streams, lanes, 1);
    for (size_t i = going_on; i < lanes; i++) {
      copy_part(texts[i].out + done, (const uint8_t*)streams.cells[i], texts[i].bytes - done);
    }
    done += LAP_BYTES, lanes = going_on;
  }
}

// A lap of the lanes takes as long as five streams alone, or on a narrow machine nearly all its
// lanes. Initialisation is worth three laps.
INLINE bool worth_running_together(const stream_text* texts, size_t count, size_t most) {
  size_t laps = 0;
  for (size_t i = 0; i < count; i++) laps += laps_of(texts[i].bytes) + 3;
  return 4 * laps >= smaller(22, 4 * most - 1) * (laps_of(texts[0].bytes) + 3);
}

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  const size_t most = __riscv_vsetvl_e32m1(MAX_LANES);
  while (count > 0) {
    stream_text texts[WINDOW];
    size_t held = 0;
    for (; count > 0 && held < WINDOW; jobs++, count--) {
      if (((uintptr_t)jobs->in | (uintptr_t)jobs->out) % 4) {
        uea2_alone(jobs);
      } else {
        insert_by_length(texts, held++, uea2_text(jobs));
      }
    }
    for (size_t at = 0; at < held;) {
      const size_t lanes = smaller(held - at, most);
      if (!worth_running_together(texts + at, lanes, most)) {
        uea2_alone(texts[at++].job);
        continue;
      }
      together(texts + at, lanes);
      uea2_finish_texts(texts + at, lanes);
      at += lanes;
    }
  }
}
