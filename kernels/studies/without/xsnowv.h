// Substitutes for Xsnowv's instructions, for one stream of SNOW-V. See substitutes.h.
#pragma once

INLINE vuint32m2_t high_half(vuint32m2_t group) { return __riscv_vslidedown(group, 4, 8); }
INLINE vuint32m2_t joined(vuint32m2_t low, vuint32m2_t high) {
  return __riscv_vslideup(low, high, 4, 8);
}

#ifdef WITHOUT_VSVFSM
INLINE vuint32m2_t next_fsm_by_aes(vuint32m2_t old, vuint32m2_t fsm, vuint32m2_t lo, size_t vl) {
  const vuint32m2_t zero = __riscv_vmv_v_x_u32m2(0, vl);
  const vuint32m2_t r3_and_t2 = __riscv_vaesem_vv(high_half(old), lo, 8);
  const vuint32m2_t r1 = __riscv_snow_vsigma(__riscv_vadd(high_half(fsm), r3_and_t2, 8), 8);
  return joined(r1, __riscv_vaesem_vv(fsm, zero, 8));
}
#define __riscv_snow_vsvfsm(old, fsm, lo, variant, vl) next_fsm_by_aes(old, fsm, lo, vl)
#endif

#ifdef WITHOUT_VSVINIT
#define __riscv_snow_vsvinit(lo, fsm, hi, variant, vl) \
  __riscv_snow_vsvxor(__riscv_snow_vsvlfsr(lo, hi, variant, vl), fsm, hi, 0, variant, vl)
#endif

#ifdef WITHOUT_VSVXOR
INLINE vuint32m2_t xor_block(vuint32m2_t text, vuint32m2_t fsm, vuint32m2_t hi, int half,
                             size_t vl) {
  const vuint32m2_t lane = __riscv_vid_v_u32m2(vl);
  const vbool16_t chosen = __riscv_vmseq(__riscv_vsrl(lane, 2, 8), half, 8);
  const vuint32m2_t z = half ? __riscv_vxor(__riscv_vadd(joined(fsm, fsm), hi, 8), fsm, 8)
                             : __riscv_vxor(__riscv_vadd(fsm, high_half(hi), 8), high_half(fsm), 8);
  return __riscv_vxor_mu(chosen, text, text, z, 8);
}
#define __riscv_snow_vsvxor(text, fsm, hi, half, variant, vl) xor_block(text, fsm, hi, half, vl)
#endif

#ifdef WITHOUT_VSVLFSR
// Both LFSRs side by side, as 16-bit cells: a in the low half and b in the high.
INLINE vuint32m2_t new_cells(vuint32m2_t lo_words, vuint32m2_t hi_words, size_t vl) {
  const vuint16m2_t lo = __riscv_vreinterpret_u16m2(lo_words);
  const vuint16m2_t hi = __riscv_vreinterpret_u16m2(hi_words), lane = __riscv_vid_v_u16m2(2 * vl);
  const vbool8_t is_b = __riscv_vmsgtu(lane, 7, 16);
  const vuint16m2_t reduction = __riscv_vmerge(__riscv_vmv_v_x_u16m2(0x990F, 16), 0xC963, is_b, 16);
  const vuint16m2_t inverse = __riscv_vor(__riscv_vsrl(reduction, 1, 16), 0x8000, 16);
  const vuint16m2_t times_x = __riscv_vxor(
      __riscv_vsll(lo, 1, 16), __riscv_vmul(__riscv_vsrl(lo, 15, 16), reduction, 16), 16);
  const vuint16m2_t over_x =
      __riscv_vxor(__riscv_vsrl(hi, 1, 16), __riscv_vmul(__riscv_vand(hi, 1, 16), inverse, 16), 16);

  // The tap is one cell on in a, and three in b. Those past the eighth are in `hi`.
  const vuint16m2_t on = __riscv_vadd(
      __riscv_vand(lane, 7, 16), __riscv_vmerge(__riscv_vmv_v_x_u16m2(1, 16), 3, is_b, 16), 16);
  const vuint16m2_t from = __riscv_vor(__riscv_vand(on, 7, 16), __riscv_vand(lane, 8, 16), 16);
  const vuint16m2_t tap =
      __riscv_vrgather_mu(__riscv_vmsgtu(on, 7, 16), __riscv_vrgather(lo, from, 16), hi, from, 16);
  const vuint16m2_t other = __riscv_vrgather(lo, __riscv_vxor(lane, 8, 16), 16);
  return __riscv_vreinterpret_u32m2(
      __riscv_vxor(__riscv_vxor(times_x, over_x, 16), __riscv_vxor(tap, other, 16), 16));
}
#define __riscv_snow_vsvlfsr(lo, hi, variant, vl) new_cells(lo, hi, vl)
#endif
