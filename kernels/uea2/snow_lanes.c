// UEA2 with a stream in each lane, with intrinsics. Needs V and Xsnow3g, at any VLEN.
#include "snow_lanes.h"

#include <riscv_snow.h>

#include "common/ring.h"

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

// A field of each job.
#define FIELD(bits, lmul, name) \
  __riscv_vlse##bits##_v_u##bits##lmul((const uint##bits##_t*)&jobs->name, sizeof *jobs, lanes)

INLINE vuint32m1_t initial_cell(int i, vuint32m1_t key, vuint32m1_t count, vuint32m1_t fresh,
                                size_t lanes) {
  vuint32m1_t cell = __riscv_vrev8(key, lanes);
  if (i % 8 < 4) cell = __riscv_vnot(cell, lanes);
  if (i == 9 || i == 12) return __riscv_vxor(cell, count, lanes);
  return i == 10 || i == 15 ? __riscv_vxor(cell, fresh, lanes) : cell;
}

lanes_outcome uea2_run_lanes(const snow_uea2_job* jobs, size_t lanes, spare_keystream spare) {
  const vuint64m2_t key_at = FIELD(64, m2, key), in_at = FIELD(64, m2, in);
  const vuint64m2_t out_at = FIELD(64, m2, out), bits = FIELD(64, m2, bits);
  const vuint64m1_t first_bits = __riscv_vget_u64m1(bits, 0);
  const size_t whole = __riscv_vmv_x(__riscv_vredminu(bits, first_bits, lanes)) / QUAD_BITS;
  const size_t longest = __riscv_vmv_x(__riscv_vredmaxu(bits, first_bits, lanes));
  const size_t quads = (longest + QUAD_BITS - 1) / QUAD_BITS;
  const vuint64m2_t any = __riscv_vor(__riscv_vor(key_at, in_at, lanes), out_at, lanes);
  const bool misaligned =
      __riscv_vcpop(__riscv_vmsne(__riscv_vand(any, 3, lanes), 0, lanes), lanes);
  if (misaligned || quads > whole + SPARE_QUADS) return (lanes_outcome){REFUSED, longest};

  // Each lane's address is its index, so the base is only an offset.
#define OFFSET(bytes) ((uint32_t*)(uintptr_t)(bytes))  // NOLINT(performance-no-int-to-ptr)
  const vuint32m1x4_t key = __riscv_vluxseg4ei64(OFFSET(concealed(0)), key_at, lanes);
  const vuint32m1_t count = FIELD(32, m1, count);
  const vuint32m1_t direction = __riscv_vand(FIELD(32, m1, direction), 1, lanes);
  const vuint32m1_t fresh = __riscv_vor(__riscv_vsll(FIELD(32, m1, bearer), 27, lanes),
                                        __riscv_vsll(direction, 26, lanes), lanes);
#define FIRST_CELL(i) \
  vuint32m1_t s##i = initial_cell(i, __riscv_vget_u32m1(key, 3 - (i) % 4), count, fresh, lanes);
  EACH_CELL(FIRST_CELL)
  vuint32m1_t r1 = __riscv_vmv_v_x_u32m1(0, lanes), r2 = r1;
  vuint32m1_t earlier_r2 = __riscv_vmv_v_x_u32m1(S2_OF_THIS_IS_ZERO, lanes);

#pragma clang loop unroll_count(16)
  for (int clock = 0; clock < 32; clock++) {
    const vuint32m1_t f = CLOCK_FSM(), cell = __riscv_vxor(FEEDBACK(), f, lanes);
    SHIFT_IN(cell);
  }
  CLOCK_FSM();
  const vuint32m1_t discarded = FEEDBACK();
  SHIFT_IN(discarded);

#define ENCRYPT(word)                                   \
  {                                                     \
    const vuint32m1_t f = CLOCK_FSM();                  \
    (word) = __riscv_snow_vlanexor(word, f, s0, lanes); \
    const vuint32m1_t cell = FEEDBACK();                \
    SHIFT_IN(cell);                                     \
  }
#define ENCRYPT_FIELD(i)                             \
  vuint32m1_t word##i = __riscv_vget_u32m1(text, i); \
  ENCRYPT(word##i)
#define ENCRYPT_QUAD()                                                                \
  const vuint32m1x4_t text = __riscv_vluxseg4ei64(OFFSET(done), in_at, lanes);        \
  ENCRYPT_FIELD(0);                                                                   \
  ENCRYPT_FIELD(1);                                                                   \
  ENCRYPT_FIELD(2);                                                                   \
  ENCRYPT_FIELD(3);                                                                   \
  const vuint32m1x4_t result = __riscv_vcreate_v_u32m1x4(word0, word1, word2, word3); \
  __riscv_vsuxseg4ei64(OFFSET(done), out_at, result, lanes)

  // Sixteen clocks at a time, the cells shift by renaming. The last few must move them.
  size_t done = concealed(0);
  for (size_t blocks = whole / 4; blocks > 0; blocks--) {
    UNROLLED for (int quad = 0; quad < 4; quad++, done += 16) { ENCRYPT_QUAD(); }
  }
  for (; done < 16 * whole; done += 16) {
    ENCRYPT_QUAD();
  }
  for (size_t i = 0; 32 * i < longest - QUAD_BITS * whole; i++) {
    vuint32m1_t z = __riscv_vmv_v_x_u32m1(0, lanes);
    ENCRYPT(z)
    __riscv_vse32(spare[i], z, lanes);
  }
  return (lanes_outcome){QUAD_BITS * whole, longest};
}
