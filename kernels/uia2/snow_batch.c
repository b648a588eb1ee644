// A batch of UIA2 on Xsnow3g. The streams initialise together; each hash fills the datapath alone.
#include "snow3g/snow_groups.h"
#include "uia2.h"

void snow_uia2_batch(const snow_uia2_job* jobs, size_t count) {
  for (size_t n; count > 0; jobs += n, count -= n) {
    n = smaller(count, groups_at_once());
    group_states states;
    for (size_t i = 0; i < n; i++) {
      uint32_t iv[4];
      uia2_iv(iv, jobs[i].count, jobs[i].fresh, jobs[i].direction);
      snow3g_load_groups(states.part[0][i], states.part[1][i], jobs[i].key, iv);
    }
    _Alignas(64) uint64_t chunks[MAX_GROUPS][4];
    snow3g_first_chunks(&states, n, chunks);
    for (size_t i = 0; i < n; i++) {
      uint32_t z[5];
      UNROLLED for (size_t j = 0; j < 5; j++) z[j] = swap64(chunks[i][j / 2]) >> (j % 2 ? 0 : 32);
      uia2_mac(z, jobs[i].message, jobs[i].bits, jobs[i].mac);
    }
  }
}
