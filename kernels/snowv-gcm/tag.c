// GCM's tag, on any implementation of GHASH.
#include "tag.h"

// Pads the bytes after the last whole block with zeros. Returns how many blocks that makes.
INLINE size_t pad_tail(ghash_block* padded, const uint8_t* data, size_t bytes) {
  if (bytes % 16 == 0) return 0;
  *padded = (ghash_block){{0, 0}};
  copy_bytes((uint8_t*)padded, data + bytes / 16 * 16, bytes % 16);
  return 1;
}

ghash_block gcm_tag(const gcm_secrets* drawn, const uint8_t* aad, size_t aad_bytes,
                    const uint8_t* ciphertext, size_t bytes) {
  ghash_block aad_tail, ending[2];
  const size_t aad_tails = pad_tail(&aad_tail, aad, aad_bytes);
  const size_t tails = pad_tail(ending, ciphertext, bytes);
  ending[tails] = (ghash_block){{swap64((uint64_t)aad_bytes * 8), swap64((uint64_t)bytes * 8)}};
  const ghash_span spans[GHASH_SPANS] = {{aad, aad_bytes / 16},
                                         {(const uint8_t*)&aad_tail, aad_tails},
                                         {ciphertext, bytes / 16},
                                         {(const uint8_t*)ending, tails + 1}};
  ghash_block tag = ghash(&drawn->hash_key, spans);
  UNROLLED for (int i = 0; i < 2; i++) tag.word[i] ^= drawn->tag_mask.word[i];
  return tag;
}
