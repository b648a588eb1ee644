// GHASH on one, two or four per-key tables of 4 KB, which hold each byte times H, H x^8 and so on.
// More tables mean fewer shifts of the product, so longer messages get more.
#pragma once

#include "common/aligned_blocks.h"
#include "common/linear_table.h"
#include "field.h"
#include "ghash.h"

// The break-even points, in blocks. Vectors fill a table sooner.
#ifdef __riscv_vector
enum { TWO_TABLES_FROM = 16, FOUR_TABLES_FROM = 56 };
#else
enum { TWO_TABLES_FROM = 28, FOUR_TABLES_FROM = 110 };
#endif

// The entries' first words, then their second words, each big-endian.
typedef uint64_t table[2 * 256];

// Writes an element's products with the bits of one byte, and leaves it multiplied by x^8.
INLINE void take_basis(uint64_t basis[2][8], uint64_t* first, uint64_t* second) {
  UNROLLED for (int bit = 7; bit >= 0; bit--) {
    basis[0][bit] = *first, basis[1][bit] = *second;
    const uint64_t overflow = -(*second & 1) & (uint64_t)GHASH_REDUCTION << 56;
    *second = *second >> 1 | *first << 63;
    *first = *first >> 1 ^ overflow;
  }
}

#ifdef __riscv_vector
void ghash_fill_half(uint64_t* half, const uint64_t basis[8]);  // in ghash_fill.S
#else
NOINLINE void ghash_fill_half(uint64_t* half, const uint64_t basis[8]) {
  fill_linear_table(half, basis, 8);
}
#endif

NOINLINE void fill_tables(table* tables, size_t count, const ghash_block* key) {
  uint64_t first = swap64(key->word[0]), second = swap64(key->word[1]);
  for (size_t i = 0; i < count; i++) {
    uint64_t basis[2][8];
    take_basis(basis, &first, &second);
    ghash_fill_half(tables[i], basis[0]);
    ghash_fill_half(tables[i] + 256, basis[1]);
  }
}

// In ghash_tables_horner.S.
typedef void horner(const uint64_t* tables, ghash_block* sum, const buffer_word* blocks,
                    size_t count);
horner ghash_horner_on_one_table, ghash_horner_on_two_tables, ghash_horner_on_four_tables;

// Fills the tables that suit `blocks` blocks, and returns the routine for them.
INLINE horner* prepare_tables(table tables[4], const ghash_block* key, size_t blocks) {
  const size_t count = blocks >= FOUR_TABLES_FROM ? 4 : blocks >= TWO_TABLES_FROM ? 2 : 1;
  fill_tables(tables, count, key);
  if (count == 4) return ghash_horner_on_four_tables;
  return count == 2 ? ghash_horner_on_two_tables : ghash_horner_on_one_table;
}

INLINE void absorb_span(horner* absorb, const uint64_t* tables, ghash_block* sum, ghash_span span) {
  staging_area staging;
  for (size_t done = 0, taken; done < span.blocks; done += taken) {
    const buffer_word* const blocks =
        aligned_blocks(staging, span.bytes + 16 * done, 16, span.blocks - done, &taken);
    absorb(tables, sum, blocks, taken);
  }
}
