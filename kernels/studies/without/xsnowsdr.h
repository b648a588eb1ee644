// Substitutes for the paper's instructions, on one element group. See substitutes.h.
#pragma once

#ifdef WITHOUT_VSHUFFLE
INLINE vuint32m1_t rotate_words(vuint32m1_t words, size_t vl) {
  const vuint32m1_t from = __riscv_vand(__riscv_vadd(__riscv_vid_v_u32m1(vl), 3, vl), 3, vl);
  return __riscv_vrgather(words, from, vl);
}
#define __riscv_snow_vshuffle rotate_words
#endif

#if defined(WITHOUT_VLFSR_V) || defined(WITHOUT_VLFSR_VV)
#define OVERLOADED INLINE __attribute__((overloadable))

OVERLOADED vuint32m1_t new_cell(vuint32m1_t low, vuint32m1_t high, size_t vl) {
#ifdef WITHOUT_VLFSR_V
  return __riscv_snow_vlfsr(low, high, __riscv_vmv_v_x_u32m1(0, vl), vl);
#else
  return __riscv_snow_vlfsr(low, high, vl);
#endif
}

OVERLOADED vuint32m1_t new_cell(vuint32m1_t low, vuint32m1_t high, vuint32m1_t fsm, size_t vl) {
#ifdef WITHOUT_VLFSR_VV
  const vuint32m1_t v = __riscv_snow_vlfsr(low, high, vl);
  const vbool32_t lane_0 = __riscv_vmseq(__riscv_vid_v_u32m1(vl), 0, vl);
  return __riscv_vxor_mu(lane_0, v, v, __riscv_snow_vshuffle(fsm, vl), vl);
#else
  return __riscv_snow_vlfsr(low, high, fsm, vl);
#endif
}
#define __riscv_snow_vlfsr new_cell
#endif
