// The part of GCM that does not depend on its cipher.
#pragma once

#include "ghash.h"

// The blocks that the cipher gives it.
typedef struct {
  ghash_block hash_key;
#if POLYVAL
  ghash_block length_key;
#endif
  ghash_block tag_mask;
} gcm_secrets;

ghash_block gcm_tag(const gcm_secrets* drawn, const uint8_t* aad, size_t aad_bytes,
                    const uint8_t* ciphertext, size_t bytes);

// Pads the bytes after the last whole block with zeros. Returns how many blocks that makes.
INLINE size_t pad_tail(ghash_block* padded, const uint8_t* data, size_t bytes) {
  if (bytes % 16 == 0) return 0;
  *padded = (ghash_block){{0, 0}};
  copy_bytes((uint8_t*)padded, data + bytes / 16 * 16, bytes % 16);
  return 1;
}

// One test on the whole tag, so that the time does not tell how much of it was right.
INLINE bool gcm_same_tag(const ghash_block* computed, const uint8_t tag[16]) {
  uint64_t difference = 0;
  UNROLLED for (size_t i = 0; i < 2; i++) {
    difference |= computed->word[i] ^ load_le64(tag + 8 * i, word_aligned(tag));
  }
  return concealed(difference) == 0;
}
