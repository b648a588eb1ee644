// A batch of UEA2 on Xsnow3g's eight-clock instructions.
#include "snow_slots.h"

#include "uea2.h"

// The break-evens for a set with two or three packets, and what the start of a set encrypts.
enum { TWO_FROM_BITS = 8 * 1408, THREE_FROM_BITS = 8 * 384, STARTED_BITS = 8 * 2 * CHUNK_BYTES };

start_sets uea2_start_sets;

// Whether these, which are fewer than a set, are faster in one than alone.
INLINE bool repay_a_set(const snow_uea2_job* jobs, size_t count) {
  if (count < 2) return false;
  const size_t a = jobs[0].bits, b = jobs[1].bits;
  if (count == 2) return smaller(a, b) >= TWO_FROM_BITS;
  const size_t c = jobs[2].bits;
  return smaller(smaller(a, b), c) >= THREE_FROM_BITS ||
         (a <= STARTED_BITS && b <= STARTED_BITS && c <= STARTED_BITS);
}

NOINLINE void each_alone(const snow_uea2_job* jobs, const snow_uea2_job* end) {
  for (; jobs != end; jobs++) uea2_alone(jobs);
}

NOINLINE void together(const snow_uea2_job* jobs, size_t count) {
  feed progress;
  open_feed(&progress);
  const snow_uea2_job* const rest = jobs + count / SET * SET;
  feed_sets(&progress, uea2_start_sets, jobs, rest);
  if (count % SET) {
    snow_uea2_job filled[SET];
    for (size_t i = 0; i < SET; i++) {
      filled[i] = rest[i < count % SET ? i : 0];
      if (i >= count % SET) filled[i].bits = 0;
    }
    feed_sets(&progress, uea2_start_sets, filled, filled + SET);
  }
  drain(&progress);
  if (progress.any_bits % 8 == 0) return;
  for (size_t i = 0; i < count; i++) uea2_clear_spare_bits(jobs[i].out, jobs[i].bits);
}

NOINLINE void sets_and_rest(const snow_uea2_job* jobs, size_t count) {
  const size_t whole = count / SET * SET;
  const size_t taken = repay_a_set(jobs + whole, count - whole) ? count : whole;
  together(jobs, taken);
  if (taken < count) each_alone(jobs + taken, jobs + count);
}

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  if ((count >= SET || repay_a_set(jobs, count)) && in_whole_sets(SET, SET)) {
    sets_and_rest(jobs, count);
  } else {
    each_alone(jobs, jobs + count);
  }
}
