// GHASH on plain RVV: four per-key tables, filled and read by vector instructions.
//
// An indexed segment load takes a cycle for each entry. Each of up to eight lanes runs Horner's
// rule on every n-th block of a long span, and scalar tables do the rest.
#include "common/reverse_bytes.h"
#include "ghash_tables.h"

enum { MAX_LANES = 8, STAGED_ROUNDS = 8 };
enum { LANES_FROM = 32 };  // the break-even, in blocks

// Squaring spreads the bits apart. Bit 63 of a word is its lowest power of x.
INLINE uint64_t spread(uint32_t half) {
  uint64_t word = half;
  UNROLLED for (int width = 16; width > 0; width /= 2) {
    word = (word | word << width) & UINT64_MAX / ((1ULL << width) + 1);
  }
  return word << 1;
}

void ghash_fill_pairs(uint64_t table[2 * 256], uint64_t basis[2][8]);  // in ghash_fill.S

INLINE void fill_lane_tables(uint64_t tables[4][2 * 256], const ghash_block* key, size_t n) {
  uint64_t first = swap64(key->word[0]), second = swap64(key->word[1]);
  for (size_t power = 1; power < n; power *= 2) {
    uint64_t w[4] = {spread(first >> 32), spread(first), spread(second >> 32), spread(second)};
    ghash_reduce(w + 1);
    ghash_reduce(w);
    first = w[0], second = w[1];
  }
  for (int i = 0; i < 4; i++) {
    uint64_t basis[2][8];
    take_basis(basis, &first, &second);
    ghash_fill_pairs(tables[i], basis);
  }
}

void ghash_horner_in_lanes(const uint64_t* tables, uint64_t* sums, const uint64_t* blocks,
                           size_t rounds, size_t lanes);

// Copies words, reversing the bytes of each. Reversing POLYVAL's whole blocks first would come to
// exchanging their two words.
INLINE void swap_words(void* to, const void* from, size_t bytes) {
  for (size_t at = 0, n; at < bytes; at += n) {
    n = smaller(bytes - at, 4 * __riscv_vsetvlmax_e8m1());
    const vuint8m4_t words = __riscv_vle8_v_u8m4((const uint8_t*)from + at, n);
    __riscv_vse8((uint8_t*)to + at, permute_bytes(words, POLYVAL ? 8 : 7), n);
  }
}

// Writes n blocks that, from a sum of zero, hash as the span does from `sum`. Zeros go in front of
// it, to make whole rounds.
NOINLINE void shrink(ghash_block* shrunk, const ghash_block* key, ghash_block sum, ghash_span span,
                     size_t n) {
  _Alignas(64) uint64_t tables[4][2 * 256], blocks[STAGED_ROUNDS * 2 * MAX_LANES],
      sums[2 * MAX_LANES] = {0};
  fill_lane_tables(tables, key, n);
  const size_t zeros = -span.blocks & (n - 1), rounds = (span.blocks + zeros) >> __builtin_ctzl(n);
  swap_words(sums + 2 * zeros, span.bytes, 16 * (n - zeros));
  UNROLLED for (int i = 0; i < 2; i++) sums[2 * zeros + i] ^= swap64(sum.word[i]);
  for (size_t done = 1, part; done < rounds; done += part) {
    part = smaller(rounds - done, STAGED_ROUNDS);
    swap_words(blocks, span.bytes + 16 * (n * done - zeros), 16 * n * part);
    ghash_horner_in_lanes(tables[0], sums, blocks, part, n);
  }
  swap_words(shrunk, sums, 16 * n);
}

ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]) {
  const size_t n = __riscv_vsetvl_e64m2(MAX_LANES);
  size_t scalar_blocks = 0;
  for (int i = 0; i < GHASH_SPANS; i++) {
    scalar_blocks += spans[i].blocks < LANES_FROM ? spans[i].blocks : n;
  }
  table tables[4];
  horner* const absorb = prepare_tables(tables, key, scalar_blocks);

  ghash_block sum = {{0, 0}};
  for (int i = 0; i < GHASH_SPANS; i++) {
    if (spans[i].blocks >= LANES_FROM) {
      ghash_block shrunk[MAX_LANES];
      shrink(shrunk, key, sum, spans[i], n);
      sum = (ghash_block){{0, 0}};
      absorb(tables[0], &sum, shrunk->word, n);
    } else {
      absorb_span(absorb, tables[0], &sum, spans[i]);
    }
  }
  return sum;
}
