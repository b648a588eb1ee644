// A batch of UEA2 on Xsnow3g. Streams of nearly the same length run together, one to a lane. The
// others, and those that are not word-aligned, run alone.
#include <riscv_vector.h>

#include "snow_lanes.h"
#include "uea2.h"

enum {
  FEWEST_LANES = 5,  // that beat as many streams alone
  BUCKETS = 16,
  BUCKET_BITS = SPARE_QUADS * QUAD_BITS,
};

NOINLINE void apply_spare(const snow_uea2_job* jobs, size_t lanes, spare_keystream spare,
                          size_t done) {
  const uint32_t* column = spare[done / 4 % 4];
  for (const snow_uea2_job* const end = jobs + lanes; jobs != end; jobs++, column++) {
    const snow_uea2_job job = *jobs;
    const size_t bytes = uea2_bytes(job.bits) - done;
    const vuint32m4_t z = __riscv_vlse32_v_u32m4(column, sizeof spare[0], (bytes + 3) / 4);
    const vuint8m4_t text = __riscv_vle8_v_u8m4(job.in + done, bytes);
    __riscv_vse8(job.out + done, __riscv_vxor(text, __riscv_vreinterpret_u8m4(z), bytes), bytes);
    uea2_clear_spare_bits(job.out, job.bits);
  }
}

// Returns whether the lanes took these jobs.
INLINE bool together(const snow_uea2_job* jobs, size_t lanes) {
  spare_keystream spare;
  const lanes_outcome outcome = uea2_run_lanes(jobs, lanes, spare);
  if (outcome.done_bits == REFUSED) return false;
  if (outcome.done_bits < outcome.longest_bits)
    apply_spare(jobs, lanes, spare, outcome.done_bits / 8);
  return true;
}

// Jobs that wait for company.
typedef const snow_uea2_job* bucket[MAX_LANES];

NOINLINE void run_bucket(const bucket waiting, size_t lanes) {
  snow_uea2_job jobs[MAX_LANES];
  for (size_t i = 0; i < lanes; i++) jobs[i] = *waiting[i];
  together(jobs, lanes);
}

// Sorting would cost more than it saves, so a job waits in the bucket for its range of lengths. If
// another range holds that bucket, it runs alone.
NOINLINE void run_by_buckets(const snow_uea2_job* jobs, size_t count, size_t most, size_t fewest) {
  bucket waiting[BUCKETS];
  size_t ranges[BUCKETS];
  uint8_t held[BUCKETS] = {0};
  for (const snow_uea2_job* job = jobs; job != jobs + count; job++) {
    const size_t range = job->bits / BUCKET_BITS, b = range % BUCKETS;
    const uintptr_t addresses = (uintptr_t)job->key | (uintptr_t)job->in | (uintptr_t)job->out;
    if (addresses % 4 || (held[b] && ranges[b] != range)) {
      uea2_alone(job);
      continue;
    }
    ranges[b] = range;
    waiting[b][held[b]++] = job;
    if (held[b] == most) run_bucket(waiting[b], most), held[b] = 0;
  }
  for (size_t b = 0; b < BUCKETS; b++) {
    if (held[b] >= fewest) {
      run_bucket(waiting[b], held[b]);
    } else {
      // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): held[b] are set
      for (size_t i = 0; i < held[b]; i++) uea2_alone(waiting[b][i]);
    }
  }
}

// Jobs run in their own order for as long as the lanes take them.
void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  const size_t most = smaller(__riscv_vsetvlmax_e32m1(), MAX_LANES);
  const size_t fewest = smaller(most, FEWEST_LANES);
  for (size_t n; (n = smaller(count, most)) >= fewest; jobs += n, count -= n) {
    if (!together(jobs, n)) {
      run_by_buckets(jobs, count, most, fewest);
      return;
    }
  }
  for (size_t i = 0; i < count; i++) uea2_alone(jobs + i);
}
