// Replaces tag.c's spans and padding with tag_zvkg.S.
#include "tag.h"

void zvkg_write_tag(ghash_block* tag, const gcm_secrets* drawn, const uint8_t* aad,
                    size_t aad_bytes, const uint8_t* ciphertext, size_t bytes);

ghash_block gcm_tag(const gcm_secrets* drawn, const uint8_t* aad, size_t aad_bytes,
                    const uint8_t* ciphertext, size_t bytes) {
  ghash_block tag;
  zvkg_write_tag(&tag, drawn, aad, aad_bytes, ciphertext, bytes);
  return tag;
}
