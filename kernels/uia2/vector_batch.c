// A batch of UIA2 on ratified instructions. The streams initialise together, one to a lane.
#include "snow3g/vector_lanes.h"
#include "uia2.h"

void snow_uia2_batch(const snow_uia2_job* jobs, size_t count) {
  for (size_t n; (n = smaller(count, lanes_at_once())) >= FEWEST_LANES; jobs += n, count -= n) {
    lane_states states;
    for (size_t i = 0; i < n; i++) {
      uint32_t iv[4];
      uia2_iv(iv, jobs[i].count, jobs[i].fresh, jobs[i].direction);
      snow3g_load_lane(&states, i, jobs[i].key, iv);
    }
    uint32_t z[MAX_LANES][LANE_WORDS];
    snow3g_initialise_lanes(&states, n);
    snow3g_lane_words(&states, n, z, 5);
    for (size_t i = 0; i < n; i++) uia2_mac(z[i], jobs[i].message, jobs[i].bits, jobs[i].mac);
  }
  for (size_t i = 0; i < count; i++) uia2_alone(jobs + i);
}
