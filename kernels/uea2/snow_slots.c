// A batch of UEA2 on Xsnow3g's eight-clock instructions.
#include "snow_slots.h"

#include "uea2.h"

enum { PAIR_FROM_BITS = 8 * 384 };  // the break-even for a set with two packets

start_sets uea2_start_sets;

// Whether these, which are fewer than a set, are faster in one than alone.
INLINE bool repay_a_set(const snow_uea2_job* jobs, size_t count) {
  return count == 3 || (count == 2 && smaller(jobs[0].bits, jobs[1].bits) >= PAIR_FROM_BITS);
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

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  const size_t whole = count / SET * SET;
  const size_t taken =
      smaller(count, in_whole_sets(whole + SET * repay_a_set(jobs + whole, count - whole), SET));
  if (taken) together(jobs, taken);
  for (size_t i = taken; i < count; i++) uea2_alone(jobs + i);
}
