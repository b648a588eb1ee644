// A batch of UEA2 on Xsnowlane, kept for comparison with Xsnow3g.
//
// It takes its best case, word-aligned streams of one length, and leaves the rest to Xsnow3g.
#include <riscv_vector.h>

#include "snow3g/snow_groups.h"
#include "uea2.h"

enum { MAX_LANES = 32, LAP_BYTES = 64 };

// As lanes_clocks.S reads it. Addresses are offsets from zero, so each takes 64 bits.
typedef struct {
  _Alignas(
      64) uint32_t cells[MAX_LANES][16];  // afterwards, the keystream of the lap after the last
  const uint8_t* in[MAX_LANES];
  uint8_t* out[MAX_LANES];
} lane_streams;

void uea2_run_lanes(lane_streams* streams, size_t lanes, size_t laps);

NOINLINE void together(const snow_uea2_job* jobs, size_t count) {
  const size_t bytes = uea2_bytes(jobs[0].bits), whole = bytes - bytes % LAP_BYTES;
  uintptr_t unfit = 0;
  for (size_t i = 0; i < count; i++) {
    unfit |= ((uintptr_t)jobs[i].in | (uintptr_t)jobs[i].out) % 4 | (jobs[i].bits ^ jobs[0].bits);
  }
  if (unfit) {
    for (size_t i = 0; i < count; i++) uea2_alone(jobs + i);
    return;
  }

  lane_streams streams;
  for (size_t i = 0; i < count; i++) {
    uint32_t iv[4];
    uea2_iv(iv, jobs[i].count, jobs[i].bearer, jobs[i].direction);
    snow3g_load_groups(streams.cells[i], streams.cells[i] + 8, jobs[i].key, iv);
    streams.in[i] = jobs[i].in, streams.out[i] = jobs[i].out;
  }
  uea2_run_lanes(&streams, count, bytes / LAP_BYTES);
  for (size_t i = 0, n = bytes - whole; n > 0 && i < count; i++) {
    const vuint8m4_t z = __riscv_vle8_v_u8m4((const uint8_t*)streams.cells[i], n);
    __riscv_vse8(jobs[i].out + whole,
                 __riscv_vxor(__riscv_vle8_v_u8m4(jobs[i].in + whole, n), z, n), n);
  }
}

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {
  uea2_in_sets(together, 1, smaller(__riscv_vsetvlmax_e32m1(), MAX_LANES), jobs, count);
}
