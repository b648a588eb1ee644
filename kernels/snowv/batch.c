// A batch as one stream after another.
#include "snowv.h"

void snow_snowv_batch(const snow_snowv_job* jobs, size_t count) {
  for (size_t i = 0; i < count; i++) snowv_alone(jobs + i);
}
