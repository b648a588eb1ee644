// A batch of UIA2 on ratified instructions. The streams initialise together, one to a lane.
#include "snow3g/vector_lanes.h"
#include "uia2.h"

void snow_uia2_batch(const snow_uia2_job* jobs, size_t count) {
  for (size_t n; (n = smaller(count, lanes_at_once())) >= FEWEST_LANES; jobs += n, count -= n) {
    lane_keys keys;
    for (size_t i = 0; i < n; i++) {
      set_lane_key(&keys, i, jobs[i].key);
      uia2_iv(keys.iv[i], jobs[i].count, jobs[i].fresh, jobs[i].direction);
    }
    lane_states states;
    _Alignas(64) row rows[5];
    snow3g_initialise_lanes(&states, &keys, n);
    snow3g_clock_lanes(&states, whole_groups(n), rows, 5);
    for (size_t i = 0; i < n; i++) {
      const uint32_t z[5] = {rows[0][i], rows[1][i], rows[2][i], rows[3][i], rows[4][i]};
      uia2_mac(z, jobs[i].message, jobs[i].bits, jobs[i].mac);
    }
  }
  for (size_t i = 0; i < count; i++) uia2_alone(jobs + i);
}
