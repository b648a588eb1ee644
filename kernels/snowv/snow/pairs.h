// A batch of SNOW-V on Xsnowv: pairs, and then any last packet alone.
#pragma once

#include "common/groups.h"
#include "snowv/snowv.h"

void snowv_pairs(const snow_snowv_job* jobs, const snow_snowv_job* end);

INLINE void snowv_in_pairs(const snow_snowv_job* jobs, size_t count) {
  const size_t taken = in_whole_sets(count, 2);
  if (taken) snowv_pairs(jobs, jobs + taken);
  for (size_t i = taken; i < count; i++) snowv_alone(jobs + i);
}
