// Here an S-box is an indexed load from its 256 bytes and a column mix. With Zvkned, S1 is an AES
// round.
#include "vector_lanes.h"

#include "snow_tables.h"
#include "tables.h"

typedef vuint32m2_t words;

#define AS_BYTES __riscv_vreinterpret_u8m2
#define AS_WORDS __riscv_vreinterpret_u32m2

INLINE words rotate_right(words w, unsigned bits, size_t n) {
#ifdef __riscv_zvbb
  return __riscv_vror(w, bits, n);
#else
  return __riscv_vmacc(__riscv_vsrl(w, bits, n), 1U << (32 - bits), w, n);
#endif
}

INLINE words swap_bytes(words w, size_t n) {
#ifdef __riscv_zvbb
  return __riscv_vrev8(w, n);
#else
  const vuint16m2_t halves = __riscv_vreinterpret_u16m2(rotate_right(w, 16, n));
  return AS_WORDS(__riscv_vmacc(__riscv_vsrl(halves, 8, 2 * n), 1 << 8, halves, 2 * n));
#endif
}

_Alignas(64) const uint8_t snow3g_sq_box[256] = SQ_BOX;
#ifndef __riscv_zvkned
_Alignas(64) const uint8_t snow3g_aes_box[256] = AES_BOX;
#endif

INLINE words look_up(const uint8_t box[256], words w, size_t n) {
  return AS_WORDS(__riscv_vluxei8(box, AS_BYTES(w), 4 * n));
}

INLINE words mix(words s, uint8_t reduction, size_t n) {
  const words next = rotate_right(s, 8, n), pairs = __riscv_vxor(s, next, n);
  const words rest = __riscv_vxor(next, rotate_right(pairs, 16, n), n);
  const vuint8m2_t bytes = AS_BYTES(pairs);
  const vbool4_t overflows = __riscv_vmsgtu(bytes, 0x7F, 4 * n);
  const vuint8m2_t sum = __riscv_vxor(__riscv_vadd(bytes, bytes, 4 * n), AS_BYTES(rest), 4 * n);
  return AS_WORDS(__riscv_vxor_mu(overflows, sum, sum, reduction, 4 * n));
}

// S1 in two parts, so that other work can hide the first.
INLINE words start_s1(words w, size_t n) {
#ifdef __riscv_zvkned
  // Byte i of each group comes from byte 13i, which undoes ShiftRows.
  const vuint8m2_t place = __riscv_vid_v_u8m2(4 * n);
  const vuint8m2_t unshift = __riscv_vor(__riscv_vand(__riscv_vmul(place, 13, 4 * n), 15, 4 * n),
                                         __riscv_vand(place, 0xF0, 4 * n), 4 * n);
  return AS_WORDS(__riscv_vrgather(AS_BYTES(w), unshift, 4 * n));
#else
  return look_up(snow3g_aes_box, w, n);
#endif
}

INLINE words finish_s1(words w, size_t n) {
#ifdef __riscv_zvkned
  return __riscv_vaesem_vv(w, __riscv_vmv_v_x_u32m2(0, n), n);
#else
  return mix(w, AES_REDUCTION, n);
#endif
}

// The LFSR's feedback, but for the s11 term.
INLINE words early_terms(words s0, words s2, size_t n) {
  const words offsets = __riscv_vand(__riscv_vsrl(s0, 22, n), 0x3FC, n);
  const words entries = __riscv_vluxei32(snow3g_tables[MUL_ALPHA], offsets, n);
  return __riscv_vxor(__riscv_vxor(__riscv_vsll(s0, 8, n), s2, n), entries, n);
}

INLINE words div_alpha_entries(words s11, size_t n) {
  const words offsets = __riscv_vand(__riscv_vsll(s11, 2, n), 0x3FC, n);
  return __riscv_vluxei32(snow3g_tables[DIV_ALPHA], offsets, n);
}

// Keeps the compiler from moving loads and stores across it.
#define IN_THIS_ORDER() __asm__ volatile("" ::: "memory")

// Each S-box's bytes are mixed while the memory port looks up the next ones.
void snow3g_clock_lanes_by_loads(lane_states* states, size_t n, row* z, size_t count) {
#define CELL(i) __riscv_vle32_v_u32m2(states->ring[(t + (i)) % 16], n)
  size_t t = states->clocks;
  words earlier_r1 = __riscv_vle32_v_u32m2(states->earlier_r1, n);
  words r1 = __riscv_vle32_v_u32m2(states->r1, n), r3 = __riscv_vle32_v_u32m2(states->r3, n);
  words r2 = finish_s1(start_s1(earlier_r1, n), n), s15 = CELL(15);
  for (size_t i = 0; i < count; i++, t++) {
    const words s0 = CELL(0), s2 = CELL(2), s5 = CELL(5), s11 = CELL(11);
    IN_THIS_ORDER();
    const words for_r3 = look_up(snow3g_sq_box, r2, n);
    const words f = __riscv_vxor(__riscv_vadd(s15, r1, n), r2, n);
    const words r = __riscv_vadd(r2, __riscv_vxor(r3, s5, n), n);
    IN_THIS_ORDER();
    const words for_r2 = start_s1(r1, n);
    r3 = mix(for_r3, SQ_REDUCTION, n);
    IN_THIS_ORDER();
    const words early = early_terms(s0, s2, n), entries = div_alpha_entries(s11, n);
    r2 = finish_s1(for_r2, n);
    earlier_r1 = r1, r1 = r;
    s15 = __riscv_vxor(__riscv_vxor(early, __riscv_vsrl(s11, 8, n), n), entries, n);
    if (!z) s15 = __riscv_vxor(s15, f, n);
    __riscv_vse32(states->ring[t % 16], s15, n);
    if (z) __riscv_vse32(z[i], __riscv_vxor(f, s0, n), n);
  }
#undef CELL
  states->clocks = t;
  __riscv_vse32(states->earlier_r1, earlier_r1, n);
  __riscv_vse32(states->r1, r1, n);
  __riscv_vse32(states->r3, r3, n);
}

REPLACEABLE void snow3g_clock_lanes(lane_states* states, size_t lanes, row* z, size_t count) {
  snow3g_clock_lanes_by_loads(states, lanes, z, count);
}

// Word i of the key, from its end, goes into four cells. The last two take `low_iv` and `high_iv`.
INLINE void place_key_word(row* cells, words bytes, words low_iv, words high_iv, size_t n) {
  const words k = swap_bytes(bytes, n), inverted = __riscv_vnot(k, n);
  __riscv_vse32(cells[0], inverted, n);
  __riscv_vse32(cells[4], k, n);
  __riscv_vse32(cells[8], __riscv_vxor(inverted, low_iv, n), n);
  __riscv_vse32(cells[12], __riscv_vxor(k, high_iv, n), n);
}

void snow3g_initialise_lanes(lane_states* states, const lane_keys* keys, size_t lanes) {
  const size_t n = whole_groups(lanes);
  const vuint32m2x4_t key = __riscv_vlseg4e32_v_u32m2x4(keys->key[0], n);
  const vuint32m2x4_t iv = __riscv_vlseg4e32_v_u32m2x4(keys->iv[0], n);
  const words zeros = __riscv_vmv_v_x_u32m2(0, n);
#define WORD __riscv_vget_u32m2
  place_key_word(states->ring + 0, WORD(key, 3), zeros, WORD(iv, 2), n);
  place_key_word(states->ring + 1, WORD(key, 2), WORD(iv, 0), zeros, n);
  place_key_word(states->ring + 2, WORD(key, 1), WORD(iv, 1), zeros, n);
  place_key_word(states->ring + 3, WORD(key, 0), zeros, WORD(iv, 3), n);
#undef WORD
  __riscv_vse32(states->earlier_r1, __riscv_vmv_v_x_u32m2(S1_OF_THIS_IS_ZERO, n), n);
  __riscv_vse32(states->r1, zeros, n);
  __riscv_vse32(states->r3, zeros, n);
  states->clocks = 0;
  _Alignas(64) row discarded;
  snow3g_clock_lanes(states, n, NULL, 32);
  snow3g_clock_lanes(states, n, &discarded, 1);
}

void snow3g_leave_lane(const lane_states* states, size_t lane, snow_state* state) {
  cipher* const c = (cipher*)state;
  for (size_t i = 0; i < 16; i++) c->s[i] = states->ring[(states->clocks + i) % 16][lane];
  c->r1 = states->r1[lane], c->r3 = states->r3[lane];
  c->r2 = substitute(snow3g_tables + S1, states->earlier_r1[lane]);
}
