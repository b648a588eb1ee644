// Multiplication in UIA2's field by per-key tables.
#pragma once

#include "common/linear_table.h"
#include "uia2.h"

INLINE uint64_t times_x(uint64_t v) {
  return v << 1 ^ ((uint64_t)((int64_t)v >> 63) & UIA2_REDUCTION);
}

// Fills `count` tables, each for the next `width` bits of the other factor.
INLINE void fill_tables(uint64_t* tables, uint64_t key, unsigned width, unsigned count) {
  _Pragma("GCC unroll 1") for (; count > 0; count--, tables += 1U << width) {
    uint64_t basis[8];
    UNROLLED for (unsigned bit = 0; bit < width; bit++, key = times_x(key)) basis[bit] = key;
    fill_linear_table(tables, basis, width);
  }
}

static inline uint64_t multiply_by_one_table(uint64_t v, const uint64_t table[16]) {
  uint64_t low = table[v & 15], high = 0;
  UNROLLED for (int shift = 4; shift < 64; shift += 4) {
    const uint64_t part = table[v >> shift & 15];
    low ^= part << shift;
    high ^= part >> (64 - shift);
  }
  // `high` has 60 bits, so its product with the reduction constant fits.
  UNROLLED for (int bit = 0; bit < 5; bit++) low ^= (UIA2_REDUCTION >> bit & 1) ? high << bit : 0;
  return low;
}

// Evaluates the message's blocks at p, on the tables that suit its length.
uint64_t uia2_evaluate_by_tables(uint64_t p, const uint8_t* message, size_t bits);

INLINE uint64_t multiply(uint64_t v, uint64_t key) {
  uint64_t table[16];
  fill_tables(table, key, 4, 1);
  return multiply_by_one_table(v, table);
}
