// GHASH on plain RVV: four per-key tables, filled and read by vector instructions.
//
// An indexed segment load takes a cycle for each entry. Each of up to eight lanes runs Horner's
// rule on every n-th block of a long span, and scalar tables do the rest.
#include "common/vector_table.h"
#include "ghash_tables.h"

typedef vuint64m2_t lanes;

enum { MAX_LANES = 8, LANES_FROM = 48 };  // the break-even, in blocks

// Squaring spreads the bits apart. Bit 63 of a word is its lowest power of x.
INLINE uint64_t spread(uint32_t half) {
  uint64_t word = half;
  UNROLLED for (int width = 16; width > 0; width /= 2) {
    word = (word | word << width) & UINT64_MAX / ((1ULL << width) + 1);
  }
  return word << 1;
}

// Folds w[2], which is 128 places above w[0], into the two words below it.
INLINE void reduce(uint64_t w[3]) {
  UNROLLED for (int shift = 0; shift < 8; shift++) {
    if (!(GHASH_REDUCTION >> (7 - shift) & 1)) continue;
    w[0] ^= w[2] >> shift;
    if (shift > 0) w[1] ^= w[2] << (64 - shift);
  }
}

INLINE void fill_lane_tables(uint64_t tables[4][2 * 256], const ghash_block* key, size_t n) {
  uint64_t first = swap64(key->word[0]), second = swap64(key->word[1]);
  for (size_t power = 1; power < n; power *= 2) {
    uint64_t w[4] = {spread(first >> 32), spread(first), spread(second >> 32), spread(second)};
    reduce(w + 1);
    reduce(w);
    first = w[0], second = w[1];
  }
  for (int i = 0; i < 4; i++) {
    uint64_t basis[2 * 8];
    UNROLLED for (size_t bit = 8; bit-- > 0; times_x(&first, &second)) {
      basis[2 * bit] = first, basis[2 * bit + 1] = second;
    }
    fill_byte_table(tables[i], basis, 2);
  }
}

// Adds a word, times the low terms of the modulus, to `low` and, unless it is null, to `high`.
INLINE void fold_lanes(lanes* low, lanes* high, lanes top, size_t n) {
  *low = __riscv_vxor(*low, top, n);
  UNROLLED for (int shift = 1; shift < 8; shift++) {
    if (!(GHASH_REDUCTION >> (7 - shift) & 1)) continue;
    *low = __riscv_vxor(*low, __riscv_vsrl(top, shift, n), n);
    if (high) *high = __riscv_vxor(*high, __riscv_vsll(top, 64 - shift, n), n);
  }
}

// Adds the entries for four bytes of `word`, downwards from byte `top`, to two words of a product.
INLINE void add_entries(lanes* low, lanes* high, uint64_t tables[4][2 * 256], lanes word,
                        unsigned top, size_t n) {
  UNROLLED for (unsigned i = 0; i < 4; i++) {
    const lanes offsets = entry_offsets(word, top - i, 4, n);
    const vuint64m2x2_t entries = __riscv_vluxseg2ei64_v_u64m2x2(tables[i], offsets, n);
    *low = __riscv_vxor(*low, __riscv_vget_u64m2(entries, 0), n);
    *high = __riscv_vxor(*high, __riscv_vget_u64m2(entries, 1), n);
  }
}

// As ghash_tables_horner.S does it with four tables.
INLINE void multiply_lanes(lanes* first, lanes* second, uint64_t tables[4][2 * 256], size_t n) {
  lanes w0 = __riscv_vmv_v_x_u64m2(0, n), w1 = w0, w2 = w0;
  add_entries(&w0, &w1, tables, *first, 3, n);
  add_entries(&w1, &w2, tables, *second, 3, n);
  const lanes w3 = __riscv_vsll(w2, 32, n);
  w2 = __riscv_vor(__riscv_vsrl(w2, 32, n), __riscv_vsll(w1, 32, n), n);
  w1 = __riscv_vor(__riscv_vsrl(w1, 32, n), __riscv_vsll(w0, 32, n), n);
  w0 = __riscv_vsrl(w0, 32, n);
  add_entries(&w0, &w1, tables, *first, 7, n);
  fold_lanes(&w1, NULL, w3, n);
  add_entries(&w1, &w2, tables, *second, 7, n);
  fold_lanes(&w0, &w1, w2, n);
  *first = w0, *second = w1;
}

// Adds n blocks to the sums, as big-endian words.
INLINE void add_blocks(lanes* first, lanes* second, const uint8_t* bytes, size_t n) {
  const vuint64m4_t words = __riscv_vreinterpret_u64m4(__riscv_vle8_v_u8m4(bytes, 16 * n));
  uint64_t staging[2 * MAX_LANES];
  __riscv_vse64(staging, words, 2 * n);
  const vuint64m2x2_t halves = __riscv_vlseg2e64_v_u64m2x2(staging, n);
  const vuint8m2_t swap = __riscv_vxor(__riscv_vid_v_u8m2(8 * n), 7, 8 * n);
#define SWAPPED(i)            \
  __riscv_vreinterpret_u64m2( \
      __riscv_vrgather(__riscv_vreinterpret_u8m2(__riscv_vget_u64m2(halves, i)), swap, 8 * n))
  *first = __riscv_vxor(*first, SWAPPED(0), n);
  *second = __riscv_vxor(*second, SWAPPED(1), n);
#undef SWAPPED
}

// Writes n blocks that, from a sum of zero, hash as these rounds do from `sum`.
NOINLINE void shrink(ghash_block* shrunk, const ghash_block* key, ghash_block sum,
                     const uint8_t* next, size_t rounds, size_t n) {
  _Alignas(64) uint64_t tables[4][2 * 256];
  fill_lane_tables(tables, key, n);
  const lanes zeros = __riscv_vmv_v_x_u64m2(0, n);
  lanes first = __riscv_vmv_s_tu(zeros, swap64(sum.word[0]), n);
  lanes second = __riscv_vmv_s_tu(zeros, swap64(sum.word[1]), n);
  for (;; next += 16 * n) {
    add_blocks(&first, &second, next, n);
    if (--rounds == 0) break;
    multiply_lanes(&first, &second, tables, n);
  }
  uint64_t words[2][MAX_LANES];
  __riscv_vse64(words[0], first, n);
  __riscv_vse64(words[1], second, n);
  for (size_t i = 0; i < n; i++)
    shrunk[i] = (ghash_block){{swap64(words[0][i]), swap64(words[1][i])}};
}

ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]) {
  const size_t n = __riscv_vsetvl_e64m2(MAX_LANES);
  size_t scalar_blocks = 0;
  for (int i = 0; i < GHASH_SPANS; i++)
    scalar_blocks += spans[i].blocks < LANES_FROM ? spans[i].blocks : n;
  table tables[4];
  horner* const absorb = prepare_tables(tables, key, scalar_blocks);

  ghash_block sum = {{0, 0}};
  for (int i = 0; i < GHASH_SPANS; i++) {
    ghash_span rest = spans[i];
    if (rest.blocks >= LANES_FROM) {
      ghash_block shrunk[MAX_LANES];
      const size_t rounds = rest.blocks / n;
      shrink(shrunk, key, sum, rest.bytes, rounds, n);
      sum = (ghash_block){{0, 0}};
      absorb(tables[0], &sum, shrunk->word, n);
      rest = (ghash_span){rest.bytes + 16 * n * rounds, rest.blocks - n * rounds};
    }
    absorb_span(absorb, tables[0], &sum, rest);
  }
  return sum;
}
