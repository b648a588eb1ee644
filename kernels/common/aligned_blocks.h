// Lets a routine that reads aligned words take blocks at any alignment.
#pragma once

#include "bytes.h"

typedef buffer_word staging_area[64];

// Returns an aligned view of the next blocks, and sets `taken` to how many of the `count` it holds.
INLINE const buffer_word* aligned_blocks(staging_area staging, const uint8_t* blocks,
                                         size_t block_bytes, size_t count, size_t* taken) {
  *taken = count;
  if (word_aligned(blocks)) return (const buffer_word*)blocks;
  *taken = smaller(count, sizeof(staging_area) / block_bytes);
  copy_bytes((uint8_t*)staging, blocks, *taken * block_bytes);
  return staging;
}
