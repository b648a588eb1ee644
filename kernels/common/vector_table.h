// linear_table.h for plain RVV, and the look-ups that go with it.
#pragma once

#include <riscv_vector.h>

#include "bytes.h"

// Sets entry i, of `words` words, to the XOR of basis entry b over the set bits b of i < 256.
// Sixteen words of entries are made by doubling, and the rest by XORing each basis entry onto
// those.
INLINE void fill_byte_table(uint64_t* restrict table, const uint64_t* restrict basis,
                            size_t words) {
  const size_t low_bits = words == 1 ? 4 : 3;
  UNROLLED for (size_t w = 0; w < words; w++) table[w] = 0;
  UNROLLED for (size_t i = 1; i < 1U << low_bits; i++) {
    UNROLLED for (size_t w = 0; w < words; w++) {
      table[i * words + w] = table[(i & (i - 1)) * words + w] ^ basis[__builtin_ctz(i) * words + w];
    }
  }
  for (size_t bit = low_bits, filled = 16; bit < 8; bit++, filled *= 2) {
    const size_t most = __riscv_vsetvl_e64m4(filled);
    vuint64m4_t addend = __riscv_vmv_v_x_u64m4(basis[bit * words], most);
    if (words == 2) {
      const vbool16_t odd = __riscv_vreinterpret_b16(__riscv_vmv_v_x_u8m1(0xAA, 8));
      addend = __riscv_vmerge(addend, basis[bit * words + 1], odd, most);
    }
    for (size_t at = 0; at < filled; at += most) {
      const vuint64m4_t entries = __riscv_vle64_v_u64m4(table + at, most);
      __riscv_vse64(table + filled + at, __riscv_vxor(entries, addend, most), most);
    }
  }
}

// The offsets in a table of 2^scale-byte entries for byte `index` of each word, from the lowest.
INLINE vuint64m2_t entry_offsets(vuint64m2_t words, unsigned index, unsigned scale, size_t n) {
  words = index ? __riscv_vsrl(words, 8 * index - scale, n) : __riscv_vsll(words, scale, n);
  return __riscv_vand(words, 0xFFU << scale, n);
}
