// A batch of UEA2 on Xsnow3g. Streams with the same number of whole laps run together, one to a
// lane. The others, and those that are not word-aligned, run alone.
#include "snow3g/snow_groups.h"
#include "snow_lanes.h"
#include "uea2.h"

enum {
  FEWEST_LANES = 6,  // a lap of the lanes takes as long as five streams alone
  BUCKETS = 16,
  LAP_BYTES = 64,
};

INLINE size_t whole_laps(const snow_uea2_job* job) { return uea2_bytes(job->bits) / LAP_BYTES; }

INLINE void copy_part(uint8_t* to, const uint8_t* from, size_t bytes) {
  __riscv_vse8(to, __riscv_vle8_v_u8m4(from, bytes), bytes);
}

// Jobs that wait for company, by their places in the batch.
typedef uint16_t bucket[MAX_LANES];

// Each stream's partial last lap goes through its row of `cells`, which is free by then.
NOINLINE void together(const snow_uea2_job* jobs, const bucket places, size_t lanes) {
  lane_streams streams;
  size_t any_tail = 0;
  for (size_t i = 0; i < lanes; i++) {
    const snow_uea2_job* const job = jobs + places[i];
    uint32_t iv[4];
    uea2_iv(iv, job->count, job->bearer, job->direction);
    streams.in[i] = job->in, streams.out[i] = job->out;
    any_tail |= job->bits;
    snow3g_load_groups(streams.cells[i], streams.cells[i] + 8, job->key, iv);
  }
  uea2_initialise_lanes(&streams, lanes);
  const size_t laps = whole_laps(jobs + places[0]), done = laps * LAP_BYTES;
  if (laps) uea2_xor_lanes(&streams, lanes, laps);
  if (any_tail % (8 * (size_t)LAP_BYTES) == 0) return;

  for (size_t i = 0; i < lanes; i++) {
    const snow_uea2_job* const job = jobs + places[i];
    streams.in[i] = streams.out[i] = (uint8_t*)streams.cells[i];
    copy_part(streams.out[i], job->in + done, uea2_bytes(job->bits) - done);
  }
  uea2_xor_lanes(&streams, lanes, 1);
  for (size_t i = 0; i < lanes; i++) {
    const snow_uea2_job* const job = jobs + places[i];
    copy_part(job->out + done, (const uint8_t*)streams.cells[i], uea2_bytes(job->bits) - done);
    uea2_clear_spare_bits(job->out, job->bits);
  }
}

// Sorting would cost more than it saves, so a job waits in the bucket for its number of laps. If
// another number holds that bucket, it runs alone.
NOINLINE void run_by_buckets(const snow_uea2_job* jobs, size_t count, size_t most, size_t fewest) {
  bucket places[BUCKETS];
  size_t laps[BUCKETS];
  uint8_t held[BUCKETS] = {0};
  for (size_t i = 0; i < count; i++) {
    const size_t own = whole_laps(jobs + i), b = own % BUCKETS;
    if (((uintptr_t)jobs[i].in | (uintptr_t)jobs[i].out) % 4 || (held[b] && laps[b] != own)) {
      uea2_alone(jobs + i);
      continue;
    }
    laps[b] = own;
    places[b][held[b]++] = i;
    if (held[b] == most) together(jobs, places[b], most), held[b] = 0;
  }
  for (size_t b = 0; b < BUCKETS; b++) {
    if (held[b] >= fewest) {
      together(jobs, places[b], held[b]);
    } else {
      // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): held[b] are set
      for (size_t i = 0; i < held[b]; i++) uea2_alone(jobs + places[b][i]);
    }
  }
}

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  const size_t most = __riscv_vsetvl_e32m1(MAX_LANES), fewest = smaller(most, FEWEST_LANES);
  for (size_t n; (n = smaller(count, UINT16_MAX)) >= fewest; jobs += n, count -= n) {
    run_by_buckets(jobs, n, most, fewest);
  }
  for (size_t i = 0; i < count; i++) uea2_alone(jobs + i);
}
