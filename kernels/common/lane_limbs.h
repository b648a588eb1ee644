// For the field routines behind lane_hash.h, with intrinsics: a register for each 16-bit limb.
#pragma once

#include <riscv_snow.h>

#include "bytes.h"
#include "lane_hash_layout.h"

#define LOAD_LIMB(words, j) __riscv_vle32_v_u32m1((words) + (size_t)(j) * MAX_LANES, lanes)
#define STORE_LIMB(words, j, limb) __riscv_vse32((words) + (size_t)(j) * MAX_LANES, limb, lanes)
#define TIMES(a, b) __riscv_snow_vclmul16(a, b, lanes)
#define PLUS(a, b) __riscv_vxor(a, b, lanes)
#define HIGH_HALF(a) __riscv_vsrl(a, 16, lanes)

INLINE vbool8_t odd_bytes(void) {
  return __riscv_vreinterpret_b8(__riscv_vmv_v_x_u8m1(0xAA, __riscv_vsetvlmax_e8m1()));
}

// A segment load has left the high bytes of four limbs in each word of `high`, and their low bytes
// in `low`. These pair them: the first and third limbs in memory, then the second and fourth.

INLINE vuint32m1_t earlier_limbs(vuint8m1_t high, vuint8m1_t low, vbool8_t odd, size_t lanes) {
  return __riscv_vreinterpret_u32m1(__riscv_vslideup_mu(odd, low, high, 1, 4 * lanes));
}

INLINE vuint32m1_t later_limbs(vuint8m1_t high, vuint8m1_t low, vbool8_t odd, size_t lanes) {
  return __riscv_vreinterpret_u32m1(
      __riscv_vmerge(__riscv_vslidedown(low, 1, 4 * lanes), high, odd, 4 * lanes));
}
