// A batch as one stream after another.
#include "uia2.h"

void snow_uia2_batch(const snow_uia2_job* jobs, size_t count) {
  for (size_t i = 0; i < count; i++) uia2_alone(jobs + i);
}
