// linear_table.h for plain RVV.
#pragma once

#include <riscv_vector.h>

#include "linear_table.h"

// The first eight entries stay in registers. Each later eight are those, plus one scalar.
INLINE vuint64m4_t first_entries(const uint64_t basis[8]) {
  uint64_t entries[8];
  fill_linear_table(entries, basis, 3);
  return __riscv_vle64_v_u64m4(entries, 8);
}

INLINE void fill_word_table(uint64_t table[256], const uint64_t basis[8]) {
  const vuint64m4_t first = first_entries(basis);
  uint64_t addend = 0;
  UNROLLED for (size_t i = 0; i < 32; i++) {
    if (i) addend ^= basis[3 + __builtin_ctz(i)];
    __riscv_vse64(table + 8 * (i ^ i >> 1), __riscv_vxor(first, addend, 8), 8);
  }
}

// Each entry is two words, one from each basis.
INLINE void fill_pair_table(uint64_t table[2 * 256], uint64_t basis[2][8]) {
  const vuint64m4_t left = first_entries(basis[0]), right = first_entries(basis[1]);
  uint64_t addend[2] = {0, 0};
  UNROLLED for (size_t i = 0; i < 32; i++) {
    UNROLLED for (int w = 0; i && w < 2; w++) addend[w] ^= basis[w][3 + __builtin_ctz(i)];
    const vuint64m4x2_t entries = __riscv_vcreate_v_u64m4x2(__riscv_vxor(left, addend[0], 8),
                                                            __riscv_vxor(right, addend[1], 8));
    __riscv_vsseg2e64(table + 16 * (i ^ i >> 1), entries, 8);
  }
}
