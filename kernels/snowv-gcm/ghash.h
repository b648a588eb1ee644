// What each implementation of GHASH provides.
#pragma once

#include "common/bytes.h"

// Sixteen bytes in message order, aligned.
typedef struct {
  buffer_word word[2];
} ghash_block;

typedef struct {
  const uint8_t* bytes;  // any alignment
  size_t blocks;
} ghash_span;

enum { GHASH_SPANS = 4 };

// Hashes the spans, one after another. Some may be empty.
ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]);

INLINE size_t ghash_count_blocks(const ghash_span spans[GHASH_SPANS]) {
  size_t blocks = 0;
  UNROLLED for (int i = 0; i < GHASH_SPANS; i++) blocks += spans[i].blocks;
  return blocks;
}
