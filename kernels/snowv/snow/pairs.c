// A batch of SNOW-V on Xsnowv, for a datapath of 256 bits or fewer.
#include "pairs.h"

void snow_snowv_batch(const snow_snowv_job* jobs, size_t count) { snowv_in_pairs(jobs, count); }
