// Horner's rule on UIA2's per-key tables, for RV32. tables_horner.S has the same functions for
// RV64.
#include "common/bytes.h"

// For each block, sum = (sum ^ block) * P. Each table serves the next `width` bits of that factor.
INLINE uint64_t horner(const uint64_t* tables, uint64_t sum, const buffer_word* blocks,
                       size_t count, unsigned width) {
  for (const buffer_word* const end = blocks + count; blocks != end; blocks++) {
    // A byte load picks an index more cheaply than a shift and a mask.
    const uint64_t factor = sum ^ swap64(*blocks), nibbles = 0x0F0F0F0F0F0F0F0F;
    uint64_t parts[2];
    parts[0] = width == 8 ? factor : factor & nibbles;
    if (width == 4) parts[1] = factor >> 4 & nibbles;
    __asm__("" : "+m"(parts));
    sum = 0;
    UNROLLED for (size_t i = 0; i < 64 / width; i++) {
      const uint64_t* const table = tables + (i << width);
      sum ^= table[((const uint8_t*)(parts + i % (8 / width)))[i * width / 8]];
    }
  }
  return sum;
}

uint64_t uia2_horner_by_bytes(const uint64_t* tables, uint64_t sum, const buffer_word* blocks,
                              size_t count) {
  return horner(tables, sum, blocks, count, 8);
}

uint64_t uia2_horner_by_nibbles(const uint64_t* tables, uint64_t sum, const buffer_word* blocks,
                                size_t count) {
  return horner(tables, sum, blocks, count, 4);
}
