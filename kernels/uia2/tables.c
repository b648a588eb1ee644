// UIA2's hash on per-key tables of multiples of P. Longer messages get larger tables:
//
//   one table of 16 entries, shifted for each nibble     128 B
//   a table of 16 entries for each nibble                  2 KB
//   a table of 256 entries for each byte, as in the paper 16 KB
#include "tables.h"
#include "common/aligned_blocks.h"

// The break-even points, in blocks.
#if __riscv_xlen == 64
enum { NIBBLE_TABLES_FROM = 10, BYTE_TABLES_FROM = 96 };
#else
enum { NIBBLE_TABLES_FROM = 14, BYTE_TABLES_FROM = 128 };
#endif

// In tables_horner.S or tables_horner32.c.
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

uint64_t uia2_evaluate_by_tables(uint64_t p, const uint8_t* message, size_t bits) {
  if (bits / 64 >= BYTE_TABLES_FROM) return evaluate_by_bytes(p, message, bits);
  if (bits / 64 >= NIBBLE_TABLES_FROM) return evaluate_by_nibbles(p, message, bits);
  return evaluate_by_one_table(p, message, bits);
}
