// GHASH on one, two or four per-key tables of 4 KB, which hold each byte times H, H x^8 and so on.
// More tables mean fewer shifts of the product, and longer messages repay them.
#include "common/aligned_blocks.h"
#include "common/linear_table.h"
#include "field.h"
#include "ghash.h"

// The break-even points, in blocks.
enum { TWO_TABLES_FROM = 28, FOUR_TABLES_FROM = 110 };

// The entries' first words, then their second words, each big-endian.
typedef uint64_t table[2 * 256];

NOINLINE void fill_half(uint64_t* half, const uint64_t basis[8]) {
  fill_linear_table(half, basis, 8);
}

NOINLINE void fill_tables(table* tables, size_t count, const ghash_block* key) {
  uint64_t first = swap64(key->word[0]), second = swap64(key->word[1]);
  for (size_t i = 0; i < count; i++) {
    uint64_t basis[2][8];
    UNROLLED for (int bit = 7; bit >= 0; bit--) {
      basis[0][bit] = first, basis[1][bit] = second;
      const uint64_t overflow = -(second & 1) & (uint64_t)GHASH_REDUCTION << 56;
      second = second >> 1 | first << 63;
      first = first >> 1 ^ overflow;
    }
    fill_half(tables[i], basis[0]);
    fill_half(tables[i] + 256, basis[1]);
  }
}

// In ghash_tables_horner.S.
typedef void horner(const uint64_t* tables, ghash_block* sum, const buffer_word* blocks,
                    size_t count);
horner ghash_horner_on_one_table, ghash_horner_on_two_tables, ghash_horner_on_four_tables;

ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]) {
  const size_t total = ghash_count_blocks(spans);
  const size_t count = total >= FOUR_TABLES_FROM ? 4 : total >= TWO_TABLES_FROM ? 2 : 1;
  horner* const absorb = count == 4   ? ghash_horner_on_four_tables
                         : count == 2 ? ghash_horner_on_two_tables
                                      : ghash_horner_on_one_table;
  table tables[4];
  fill_tables(tables, count, key);

  staging_area staging;
  ghash_block sum = {{0, 0}};
  for (const ghash_span* span = spans; span != spans + GHASH_SPANS; span++) {
    for (size_t done = 0, taken; done < span->blocks; done += taken) {
      const buffer_word* const blocks =
          aligned_blocks(staging, span->bytes + 16 * done, 16, span->blocks - done, &taken);
      absorb(tables[0], &sum, blocks, taken);
    }
  }
  return sum;
}
