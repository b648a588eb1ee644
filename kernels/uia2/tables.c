// UIA2's hash on per-key tables of multiples of P. Longer messages repay larger tables:
//
//   one table of 16 entries, shifted for each nibble     128 B
//   a table of 16 entries for each nibble                  2 KB
//   a table of 256 entries for each byte, as in the paper 16 KB
#include "common/aligned_blocks.h"
#include "common/linear_table.h"
#include "uia2.h"

// The break-even points, in blocks.
enum { NIBBLE_TABLES_FROM = 10, BYTE_TABLES_FROM = 96 };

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

NOINLINE uint64_t multiply_by_one_table(uint64_t v, const uint64_t table[16]) {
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

// In tables_horner.S.
typedef uint64_t horner(const uint64_t* tables, uint64_t sum, const buffer_word* blocks,
                        size_t count);
horner uia2_horner_by_bytes, uia2_horner_by_nibbles;

INLINE uint64_t evaluate(horner* absorb, const uint64_t* tables, const uint8_t* message,
                         size_t bits) {
  staging_area staging;
  uint64_t sum = 0;
  for (size_t done = 0, taken; done < bits / 64; done += taken) {
    const buffer_word* const blocks =
        aligned_blocks(staging, message + 8 * done, 8, bits / 64 - done, &taken);
    sum = absorb(tables, sum, blocks, taken);
  }
  if (bits % 64 == 0) return sum;
  staging[0] = swap64(uia2_partial_block(message, bits));
  return absorb(tables, sum, staging, 1);
}

NOINLINE uint64_t evaluate_by_bytes(uint64_t p, const uint8_t* message, size_t bits) {
  uint64_t tables[8 * 256];
  fill_tables(tables, p, 8, 8);
  return evaluate(uia2_horner_by_bytes, tables, message, bits);
}

NOINLINE uint64_t evaluate_by_nibbles(uint64_t p, const uint8_t* message, size_t bits) {
  uint64_t tables[16 * 16];
  fill_tables(tables, p, 4, 16);
  return evaluate(uia2_horner_by_nibbles, tables, message, bits);
}

NOINLINE uint64_t evaluate_by_one_table(uint64_t p, const uint8_t* message, size_t bits) {
  uint64_t table[16], sum = 0;
  fill_tables(table, p, 4, 1);
  for (size_t i = 0; i < bits / 64; i++) {
    sum = multiply_by_one_table(sum ^ load_be64(message + 8 * i, word_aligned(message)), table);
  }
  return bits % 64 ? multiply_by_one_table(sum ^ uia2_partial_block(message, bits), table) : sum;
}

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  const size_t blocks = bits / 64;
  const uint64_t sum = blocks >= BYTE_TABLES_FROM     ? evaluate_by_bytes(p, message, bits)
                       : blocks >= NIBBLE_TABLES_FROM ? evaluate_by_nibbles(p, message, bits)
                                                      : evaluate_by_one_table(p, message, bits);
  uint64_t table[16];
  fill_tables(table, q, 4, 1);
  return multiply_by_one_table(sum ^ bits, table);
}
