// A batch of SNOW-V on Xsnowv, for a wide datapath: four packets of like length at a time.
#include "pairs.h"

enum { SET = 4, CLASSES = 32, COUNT_BITS = 2 };

typedef void set_function(const snow_snowv_job* const jobs[SET]);
set_function snowv_four, snowv_four_doubled;

// Two classes to an octave. The initial steps count as bytes, so that short packets share one.
INLINE size_t length_class(size_t bytes) {
  enum { LEAST_BITS = 8 };
  const size_t work = bytes + (1 << LEAST_BITS), top = 63 - __builtin_clzl(work);
  return smaller(2 * (top - LEAST_BITS) + (work >> (top - 1) & 1), CLASSES - 1);
}

NOINLINE void in_fours(const snow_snowv_job* jobs, size_t count, set_function* run) {
  const snow_snowv_job* waiting[CLASSES][SET];
  uint64_t counts = 0;  // of each class's waiting jobs
  for (const snow_snowv_job* job = jobs; job != jobs + count; job++) {
    const size_t kind = length_class(job->bytes), shift = COUNT_BITS * kind;
    const size_t before = (counts >> shift) % SET;
    waiting[kind][before] = job;
    counts ^= (before ^ (before + 1) % SET) << shift;
    if (before == SET - 1) run(waiting[kind]);
  }
  while (counts) {
    const size_t kind = __builtin_ctzl(counts) / COUNT_BITS, shift = COUNT_BITS * kind;
    const size_t left = (counts >> shift) % SET;
    counts ^= left << shift;
    if (left == SET - 1) {
      waiting[kind][left] = waiting[kind][0];
      run(waiting[kind]);
    } else {
      for (size_t i = 0; i < left; i++) snowv_alone(waiting[kind][i]);
    }
  }
}

void snow_snowv_batch(const snow_snowv_job* jobs, size_t count) {
  const size_t groups = __riscv_vlenb() / CHUNK_BYTES;
  if (count >= SET - 1 && (groups == SET || 2 * groups == SET)) {
    in_fours(jobs, count, groups == SET ? snowv_four : snowv_four_doubled);
  } else {
    snowv_in_pairs(jobs, count);
  }
}
