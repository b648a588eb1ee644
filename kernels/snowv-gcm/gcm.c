// SNOW-V-GCM on any implementation of SNOW-V and of GHASH.
#include "gcm.h"

INLINE void start(snow_state* state, gcm_secrets* drawn, const uint8_t key[32],
                  const uint8_t iv[16]) {
  _Alignas(32) static const uint8_t zeros[sizeof(gcm_secrets)];
  snowv_start(state, key, iv, gcm_b_low());
  snow_snowv_xor(state, zeros, (uint8_t*)drawn, sizeof(gcm_secrets));
}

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

void snow_snowv_gcm_seal(const uint8_t key[32], const uint8_t iv[16], const uint8_t* aad,
                         size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                         uint8_t tag[16]) {
  snow_state state;
  gcm_secrets drawn;
  start(&state, &drawn, key, iv);
  snow_snowv_xor(&state, in, out, bytes);
  const ghash_block computed = gcm_tag(&drawn, aad, aad_bytes, out, bytes);
  copy_bytes(tag, (const uint8_t*)&computed, sizeof computed);
}

int snow_snowv_gcm_open(const uint8_t key[32], const uint8_t iv[16], const uint8_t* aad,
                        size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                        const uint8_t tag[16]) {
  snow_state state;
  gcm_secrets drawn;
  start(&state, &drawn, key, iv);
  const ghash_block computed = gcm_tag(&drawn, aad, aad_bytes, in, bytes);
  // One test on the whole tag, so that the time does not tell how much of it was right.
  uint64_t difference = 0;
  UNROLLED for (size_t i = 0; i < 2; i++) {
    difference |= computed.word[i] ^ load_le64(tag + 8 * i, word_aligned(tag));
  }
  if (concealed(difference) != 0) return -1;
  snow_snowv_xor(&state, in, out, bytes);
  return 0;
}
