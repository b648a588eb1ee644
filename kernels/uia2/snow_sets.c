// A batch of UIA2 on Xsnow3g: whole sets of four, and then the rest alone.
#include "uea2/snow_slots.h"
#include "uia2.h"

void uia2_hash_sets(const snow_uia2_job* jobs, const snow_uia2_job* end);

void snow_uia2_batch(const snow_uia2_job* jobs, size_t count) {
  const size_t taken = in_whole_sets(count, SET);
  if (taken) uia2_hash_sets(jobs, jobs + taken);
  for (size_t i = taken; i < count; i++) uia2_alone(jobs + i);
}
