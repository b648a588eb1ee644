// Substitutes for Xsnow3g's instructions. See substitutes.h.
#pragma once

INLINE vuint32m1_t look_up_byte(const uint32_t table[256], vuint32m1_t words, int byte, size_t vl) {
  const vuint32m1_t moved =
      byte == 0 ? __riscv_vsll(words, 2, vl) : __riscv_vsrl(words, 8 * byte - 2, vl);
  return __riscv_vluxei32(table, __riscv_vand(moved, 0x3FC, vl), vl);
}

INLINE vuint32m1_t look_up_word(const uint32_t tables[4][256], vuint32m1_t words, size_t vl) {
  vuint32m1_t sum = look_up_byte(tables[0], words, 0, vl);
  UNROLLED for (int i = 1; i < 4; i++) {
    sum = __riscv_vxor(sum, look_up_byte(tables[i], words, i, vl), vl);
  }
  return sum;
}

#ifdef WITHOUT_VLANES1
// An AES round is S1 on each word, once its ShiftRows has been undone.
INLINE vuint32m1_t s1_by_aes(vuint32m1_t r1, size_t vl) {
  const size_t words = (vl + 3) & -4, bytes = 4 * words;
  const vuint8m1_t place = __riscv_vid_v_u8m1(bytes);
  const vuint8m1_t from =
      __riscv_vor(__riscv_vand(place, 0xF0, bytes),
                  __riscv_vand(__riscv_vmul(place, 13, bytes), 15, bytes), bytes);
  const vuint8m1_t unshifted = __riscv_vrgather(__riscv_vreinterpret_u8m1(r1), from, bytes);
  return __riscv_vaesem_vv(__riscv_vreinterpret_u32m1(unshifted), __riscv_vmv_v_x_u32m1(0, words),
                           words);
}
#define __riscv_snow_vlanes1 s1_by_aes
#endif

#ifdef WITHOUT_VLANER
INLINE vuint32m1_t next_r1(vuint32m1_t earlier_r2, vuint32m1_t r2, vuint32m1_t s5, size_t vl) {
  static const uint32_t s2[4][256] = {S2_TABLES};
  return __riscv_vadd(r2, __riscv_vxor(look_up_word(s2, earlier_r2, vl), s5, vl), vl);
}
#define __riscv_snow_vlaner next_r1
#endif

#ifdef WITHOUT_VLANEF
#define __riscv_snow_vlanef(r1, s15, r2, vl) __riscv_vxor(__riscv_vadd(r1, s15, vl), r2, vl)
#endif

#ifdef WITHOUT_VLANEXOR
#define __riscv_snow_vlanexor(text, f, s0, vl) \
  __riscv_vxor(text, __riscv_vrev8(__riscv_vxor(f, s0, vl), vl), vl)
#endif

#ifdef WITHOUT_VLANELFSR
INLINE vuint32m1_t feedback(vuint32m1_t s0, vuint32m1_t s2, vuint32m1_t s11, size_t vl) {
  static const uint32_t times[256] = MUL_ALPHA_TABLE, over[256] = DIV_ALPHA_TABLE;
  const vuint32m1_t shifted = __riscv_vxor(__riscv_vsll(s0, 8, vl), __riscv_vsrl(s11, 8, vl), vl);
  const vuint32m1_t reduced =
      __riscv_vxor(look_up_byte(times, s0, 3, vl), look_up_byte(over, s11, 0, vl), vl);
  return __riscv_vxor(__riscv_vxor(shifted, s2, vl), reduced, vl);
}
#define __riscv_snow_vlanelfsr feedback
#endif

#ifdef WITHOUT_V3GLFSR
// The last three new cells need the first three, so the lanes' feedback runs twice.
INLINE vuint32m2_t eight_cells(vuint32m2_t lo, vuint32m2_t hi, size_t vl) {
  const vuint32m2_t s2 = __riscv_vslideup(__riscv_vslidedown(lo, 2, vl), hi, 6, vl);
  const vuint32m2_t s11 = __riscv_vslidedown(hi, 3, vl);
  const vuint32m2_t early = __riscv_snow_vlanelfsr(lo, s2, s11, vl);
  return __riscv_snow_vlanelfsr(lo, s2, __riscv_vslideup(s11, early, 5, vl), vl);
}
#define __riscv_snow_v3glfsr eight_cells
#endif
