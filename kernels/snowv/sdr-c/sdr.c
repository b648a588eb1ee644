// SNOW-V on the paper's instructions, with intrinsics. Needs V and Xsnowsdr, at any VLEN.
//
// The FSM instruction's S1 is an AES column, so a round is a gather for ShiftRows and four FSM
// instructions, each used for its lane 0 alone. The LFSRs are plain RVV, a half to a register.
#include <riscv_snow.h>

#include "snowv/snowv.h"

_Static_assert(SNOWV_VARIANT == 0, "the descendants have no kernel on these instructions");

enum { BYTES = 16, CELLS = 8, WORDS = 4 };

typedef struct MAY_ALIAS {
  uint32_t r1[WORDS], r2[WORDS], r3[WORDS];
  uint32_t a_lo[WORDS], a_hi[WORDS], b_lo[WORDS], b_hi[WORDS];
} cipher;

#define EACH_PART(X) X(r1) X(r2) X(r3) X(a_lo) X(a_hi) X(b_lo) X(b_hi)
#define LOAD_PART(part) vuint32m1_t part = __riscv_vle32_v_u32m1(c->part, WORDS);
#define STORE_PART(part) __riscv_vse32(c->part, part, WORDS);

INLINE vuint32m1_t load_bytes(const void* bytes, size_t count) {
  return __riscv_vreinterpret_u32m1(__riscv_vle8_v_u8m1(bytes, count));
}

INLINE vuint32m1_t permute(vuint32m1_t block, vuint8m1_t indices) {
  return __riscv_vreinterpret_u32m1(
      __riscv_vrgather(__riscv_vreinterpret_u8m1(block), indices, BYTES));
}

// Substitutes and mixes each column. The FSM instruction's other sources reach only lanes that are
// ignored.
INLINE vuint32m1_t mix_columns(vuint32m1_t shifted, vuint32m1_t any) {
#define MIXED(column) __riscv_snow_vfsm(column, any, any, WORDS)
  const vuint32m1_t c1 = MIXED(__riscv_vslidedown(shifted, 1, WORDS));
  const vuint32m1_t c2 = MIXED(__riscv_vslidedown(shifted, 2, WORDS));
  const vuint32m1_t c3 = MIXED(__riscv_vslidedown(shifted, 3, WORDS));
  const vuint32m1_t first_two = __riscv_vslideup(MIXED(shifted), c1, 1, WORDS);
  return __riscv_vslideup(__riscv_vslideup(first_two, c2, 2, WORDS), c3, 3, WORDS);
}

// One LFSR's next eight cells.
INLINE vuint32m1_t next_cells(vuint32m1_t low_words, vuint32m1_t high_words, vuint32m1_t other,
                              uint32_t modulus, size_t tap) {
  const vuint16m1_t low = __riscv_vreinterpret_u16m1(low_words);
  const vuint16m1_t high = __riscv_vreinterpret_u16m1(high_words);
  const vuint16m1_t top_bits =
      __riscv_vreinterpret_u16m1(__riscv_vsra(__riscv_vreinterpret_i16m1(low), 15, CELLS));
  const vuint16m1_t times_x = __riscv_vxor(__riscv_vadd(low, low, CELLS),
                                           __riscv_vand(top_bits, (uint16_t)modulus, CELLS), CELLS);
  const vuint16m1_t over_x =
      __riscv_vxor(__riscv_vsrl(high, 1, CELLS),
                   __riscv_vmul(__riscv_vand(high, 1, CELLS), modulus >> 1, CELLS), CELLS);
  const vuint16m1_t tapped =
      __riscv_vslideup(__riscv_vslidedown(low, tap, CELLS), high, CELLS - tap, CELLS);
  const vuint16m1_t linear = __riscv_vxor(tapped, __riscv_vreinterpret_u16m1(other), CELLS);
  return __riscv_vreinterpret_u32m1(
      __riscv_vxor(__riscv_vxor(times_x, linear, CELLS), over_x, CELLS));
}

#define PERMUTATIONS()                                                              \
  const vuint8m1_t i = __riscv_vid_v_u8m1(BYTES);                                   \
  const vuint8m1_t shift_rows = __riscv_vand(__riscv_vmul(i, 5, BYTES), 15, BYTES); \
  const vuint8m1_t sigma =                                                          \
      __riscv_vand(__riscv_vsrl(__riscv_vmul(i, 17, BYTES), 2, BYTES), 15, BYTES)

// Declares z, the block of keystream.
#define STEP()                                                                           \
  const vuint32m1_t z = __riscv_vxor(__riscv_vadd(r1, b_hi, WORDS), r2, WORDS);          \
  const vuint32m1_t sum = __riscv_vadd(__riscv_vxor(r3, a_lo, WORDS), r2, WORDS);        \
  const vuint32m1_t a_next = next_cells(a_lo, a_hi, b_lo, SNOWV_MODULUS_A, SNOWV_TAP_A); \
  const vuint32m1_t b_next = next_cells(b_lo, b_hi, a_lo, SNOWV_MODULUS_B, SNOWV_TAP_B); \
  a_lo = a_hi, a_hi = a_next, b_lo = b_hi, b_hi = b_next;                                \
  r3 = permute(r2, shift_rows), r2 = permute(r1, shift_rows), r1 = permute(sum, sigma);  \
  r3 = mix_columns(r3, __riscv_vreinterpret_u32m1(sigma));                               \
  r2 = mix_columns(r2, __riscv_vreinterpret_u32m1(sigma))

void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]) {
  cipher* const c = (cipher*)state;
  PERMUTATIONS();
  vuint32m1_t a_lo = load_bytes(iv, BYTES), a_hi = load_bytes(key, BYTES);
  vuint32m1_t b_lo = load_bytes(b_low, BYTES), b_hi = load_bytes(key + BYTES, BYTES);
  vuint32m1_t r1 = __riscv_vmv_v_x_u32m1(0, WORDS), r2 = r1, r3 = r1;
#pragma clang loop unroll_count(2)
  for (size_t step = 0; step < 16; step++) {
    STEP();
    a_hi = __riscv_vxor(a_hi, z, WORDS);
    if (step >= 14) r1 = __riscv_vxor(r1, load_bytes(key + BYTES * (step - 14), BYTES), WORDS);
  }
  EACH_PART(STORE_PART)
}

INLINE void apply(vuint32m1_t z, const uint8_t* in, uint8_t* out, size_t bytes) {
  const vuint8m1_t text = __riscv_vle8_v_u8m1(in, bytes);
  __riscv_vse8(out, __riscv_vxor(text, __riscv_vreinterpret_u8m1(z), bytes), bytes);
}

void snow_snowv_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  cipher* const c = (cipher*)state;
  PERMUTATIONS();
  EACH_PART(LOAD_PART)
#pragma clang loop unroll_count(2)
  for (; bytes >= BYTES; in += BYTES, out += BYTES, bytes -= BYTES) {
    STEP();
    apply(z, in, out, BYTES);
  }
  if (bytes) apply(__riscv_vxor(__riscv_vadd(r1, b_hi, WORDS), r2, WORDS), in, out, bytes);
  EACH_PART(STORE_PART)
}
