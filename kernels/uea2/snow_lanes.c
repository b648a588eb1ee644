// UEA2 with a stream in each lane, with intrinsics. Needs V and Xsnow3g, at any VLEN.
#include "snow_lanes.h"

#include <riscv_snow.h>

#include "common/ring.h"

enum { SAVED_R1 = 16, SAVED_R2, SAVED_EARLIER_R2 };

// Returns F. The earlier R2 stands for R3, which is S2 of it.
INLINE vuint32m1_t clock_fsm(vuint32m1_t* r1, vuint32m1_t* r2, vuint32m1_t* earlier_r2,
                             vuint32m1_t s5, vuint32m1_t s15, size_t lanes) {
  const vuint32m1_t next_r2 = __riscv_snow_vlanes1(*r1, lanes);
  const vuint32m1_t f = __riscv_snow_vlanef(*r1, s15, *r2, lanes);
  *r1 = __riscv_snow_vlaner(*earlier_r2, *r2, s5, lanes);
  *earlier_r2 = *r2, *r2 = next_r2;
  return f;
}

#define CLOCK_FSM() clock_fsm(&r1, &r2, &earlier_r2, s5, s15, lanes)
#define FEEDBACK() __riscv_snow_vlanelfsr(s0, s2, s11, lanes)

#define SAVE_CELL(i) __riscv_vse32(streams->saved[i], s##i, lanes);
#define SAVE_STATE()                                  \
  EACH_CELL(SAVE_CELL)                                \
  __riscv_vse32(streams->saved[SAVED_R1], r1, lanes); \
  __riscv_vse32(streams->saved[SAVED_R2], r2, lanes); \
  __riscv_vse32(streams->saved[SAVED_EARLIER_R2], earlier_r2, lanes)

void uea2_initialise_lanes(lane_streams* streams, size_t lanes) {
  const ptrdiff_t row = sizeof streams->cells[0];
  const vuint32m1x8_t lo = __riscv_vlsseg8e32_v_u32m1x8(streams->cells[0], row, lanes);
  const vuint32m1x8_t hi = __riscv_vlsseg8e32_v_u32m1x8(streams->cells[0] + 8, row, lanes);
#define FIRST_CELL(i) vuint32m1_t s##i = __riscv_vget_u32m1((i) < 8 ? lo : hi, (i) % 8);
  EACH_CELL(FIRST_CELL)
  vuint32m1_t r1 = __riscv_vmv_v_x_u32m1(0, lanes), r2 = r1;
  vuint32m1_t earlier_r2 = __riscv_vmv_v_x_u32m1(S2_OF_THIS_IS_ZERO, lanes);

#pragma clang loop unroll_count(16)
  for (int clock = 0; clock < 32; clock++) {
    const vuint32m1_t f = CLOCK_FSM(), cell = __riscv_vxor(FEEDBACK(), f, lanes);
    SHIFT_IN(cell);
  }
  CLOCK_FSM();
  const vuint32m1_t cell = FEEDBACK();
  SHIFT_IN(cell);
  SAVE_STATE();
}

// How far each stream's buffer is from the first one's.
INLINE vuint64m2_t offsets(const buffer_word* addresses, size_t lanes) {
  return __riscv_vsub(__riscv_vle64_v_u64m2(addresses, lanes), addresses[0], lanes);
}

void uea2_xor_lanes(lane_streams* streams, size_t lanes, size_t laps) {
  const vuint64m2_t in_at = offsets((buffer_word*)streams->in, lanes);
  const vuint64m2_t out_at = offsets((buffer_word*)streams->out, lanes);
  const uint32_t* in = (const uint32_t*)streams->in[0];
  uint32_t* out = (uint32_t*)streams->out[0];
#define LOAD_CELL(i) vuint32m1_t s##i = __riscv_vle32_v_u32m1(streams->saved[i], lanes);
  EACH_CELL(LOAD_CELL)
  vuint32m1_t r1 = __riscv_vle32_v_u32m1(streams->saved[SAVED_R1], lanes);
  vuint32m1_t r2 = __riscv_vle32_v_u32m1(streams->saved[SAVED_R2], lanes);
  vuint32m1_t earlier_r2 = __riscv_vle32_v_u32m1(streams->saved[SAVED_EARLIER_R2], lanes);

#define ENCRYPT(i)                                                                               \
  {                                                                                              \
    const vuint32m1_t f = CLOCK_FSM();                                                           \
    text =                                                                                       \
        __riscv_vset(text, i, __riscv_snow_vlanexor(__riscv_vget_u32m1(text, i), f, s0, lanes)); \
    const vuint32m1_t cell = FEEDBACK();                                                         \
    SHIFT_IN(cell);                                                                              \
  }
  do {
    UNROLLED for (int quad = 0; quad < 4; quad++, in += 4, out += 4) {
      vuint32m1x4_t text = __riscv_vluxseg4ei64(in, in_at, lanes);
      ENCRYPT(0) ENCRYPT(1) ENCRYPT(2) ENCRYPT(3) __riscv_vsuxseg4ei64(out, out_at, text, lanes);
    }
  } while (--laps);
  SAVE_STATE();
}
