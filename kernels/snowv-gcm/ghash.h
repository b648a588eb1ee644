// What each implementation of GHASH provides.
#pragma once

#include "common/bytes.h"
#include "field.h"

// Sixteen bytes in message order, aligned.
typedef struct {
  buffer_word word[2];
} ghash_block;

typedef struct {
  const uint8_t* bytes;  // any alignment
  size_t blocks;
} ghash_span;

enum { GHASH_SPANS = 4 };

// Hashes the spans, one after another. Some may be empty. With POLYVAL set, it reverses each of
// their blocks first.
ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]);

INLINE size_t ghash_count_blocks(const ghash_span spans[GHASH_SPANS]) {
  size_t blocks = 0;
  UNROLLED for (int i = 0; i < GHASH_SPANS; i++) blocks += spans[i].blocks;
  return blocks;
}

// One of a block's big-endian halves, in the order that GHASH takes them.
INLINE uint64_t ghash_half(const uint8_t block[16], size_t half) {
  return POLYVAL ? load_le64(block + 8 - 8 * half, false) : load_be64(block + 8 * half, false);
}

// Folds w[2], which is 128 places above w[0], into the two words below it.
INLINE void ghash_reduce(uint64_t w[3]) {
  UNROLLED for (int shift = 0; shift < 8; shift++) {
    if (!(GHASH_REDUCTION >> (7 - shift) & 1)) continue;
    w[0] ^= w[2] >> shift;
    if (shift > 0) w[1] ^= w[2] << (64 - shift);
  }
}
