// Per-key tables of a map that is linear over GF(2).
#pragma once

#include "bytes.h"

// Sets table[i] to the XOR of basis[b] over the set bits b of i. In Gray-code order each entry
// costs one XOR and one store.
INLINE void fill_linear_table(uint64_t* restrict table, const uint64_t* restrict basis,
                              unsigned bits) {
  uint64_t entry = 0;
  table[0] = 0;
  UNROLLED for (unsigned i = 1; i < 1U << bits; i++) {
    entry ^= basis[__builtin_ctz(i)];
    // Without this the compiler shares XORs between distant entries, and spills them.
    __asm__ volatile("" : "+r"(entry));
    table[i ^ i >> 1] = entry;
  }
}
