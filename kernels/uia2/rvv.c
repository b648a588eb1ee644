// UIA2's hash on plain RVV: the paper's 16 KB of tables, filled and read by vector instructions.
//
// An indexed load takes a cycle for each entry, where scalar code takes over two. Each of up to
// eight lanes runs Horner's rule on every n-th block, and scalar tables finish what they leave.
#include "common/vector_table.h"
#include "tables.h"

enum { MAX_LANES = 8, LANES_FROM = 64 };  // the break-even, in blocks

// Puts a zero after each bit.
INLINE uint64_t spread(uint32_t half) {
  uint64_t bits = half;
  UNROLLED for (unsigned gap = 16; gap > 0; gap /= 2) {
    bits = (bits | bits << gap) & UINT64_MAX / ((UINT64_C(1) << gap) + 1);
  }
  return bits;
}

// Squaring is linear, and needs no table.
INLINE uint64_t square(uint64_t v) {
  const uint64_t high = spread(v >> 32), folded = high ^ high >> 60 ^ high >> 61;
  return spread(v) ^ folded ^ folded << 1 ^ folded << 3 ^ folded << 4;
}

// Sums stay in the message's byte order, so the tables' entries are swapped to match.
INLINE void fill_swapped_tables(uint64_t tables[8][256], uint64_t key) {
  for (int byte = 7; byte >= 0; byte--) {
    uint64_t basis[8];
    UNROLLED for (int bit = 0; bit < 8; bit++, key = times_x(key)) basis[bit] = swap64(key);
    fill_word_table(tables[byte], basis);
  }
}

INLINE vuint64m2_t load_blocks(const uint8_t* bytes, size_t n) {
  return __riscv_vreinterpret_u64m2(__riscv_vle8_v_u8m2(bytes, 8 * n));
}

// The offsets of the entries for byte `index` of each word, counted from the lowest.
INLINE vuint64m2_t entry_offsets(vuint64m2_t words, unsigned index, size_t n) {
  words = index ? __riscv_vsrl(words, 8 * index - 3, n) : __riscv_vsll(words, 3, n);
  return __riscv_vand(words, 0xFF << 3, n);
}

// Writes n blocks that hash as these do.
NOINLINE void shrink(uint64_t* shrunk, uint64_t p, const uint8_t* next, size_t count, size_t n) {
  _Alignas(64) uint64_t tables[8][256];
  for (size_t power = 1; power < n; power *= 2) p = square(p);
  fill_swapped_tables(tables, p);

  // Leading zeros change nothing, so the first round takes the odd blocks.
  const uint8_t* const end = next + 8 * count;
  const size_t first = ((count - 1) & (n - 1)) + 1;
  vuint64m2_t sum =
      __riscv_vslideup(__riscv_vmv_v_x_u64m2(0, n), load_blocks(next, first), n - first, n);
  for (next += 8 * first; next != end; next += 8 * n) {
    const vuint64m2_t factor = sum;
    sum = load_blocks(next, n);
    vuint64m2_t entries = __riscv_vluxei64(tables[0], entry_offsets(factor, 0, n), n);
    UNROLLED for (unsigned byte = 1; byte < 8; byte++) {
      const vuint64m2_t more = __riscv_vluxei64(tables[byte], entry_offsets(factor, byte, n), n);
      sum = __riscv_vxor(sum, entries, n);
      entries = more;
    }
    sum = __riscv_vxor(sum, entries, n);
  }
  __riscv_vse64(shrunk, sum, n);
}

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  if (bits / 64 < LANES_FROM) return multiply(uia2_evaluate_by_tables(p, message, bits) ^ bits, q);
  uint64_t shrunk[MAX_LANES + 1];
  const size_t n = __riscv_vsetvl_e64m2(MAX_LANES);
  shrink(shrunk, p, message, bits / 64, n);
  shrunk[n] = swap64(uia2_partial_block(message, bits));
  return multiply(uia2_evaluate_by_tables(p, (const uint8_t*)shrunk, 64 * n + bits % 64) ^ bits, q);
}
