// A batch as one stream after another.
#include "uea2.h"

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  for (size_t i = 0; i < count; i++) uea2_alone(jobs + i);
}
