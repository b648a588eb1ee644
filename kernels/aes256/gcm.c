// AES-256-GCM, with the same GHASH as SNOW-V-GCM.
#include "snow.h"
#include "snowv-gcm/tag.h"

// Draws the secrets, and then XORs the keystream onto the text.
void aes256_gcm_xor(const uint8_t key[32], const uint8_t iv[12], const uint8_t* in, uint8_t* out,
                    size_t bytes, gcm_secrets* secrets);

void snow_aes256_gcm_seal(const uint8_t key[32], const uint8_t iv[12], const uint8_t* aad,
                          size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                          uint8_t tag[16]) {
  gcm_secrets drawn;
  aes256_gcm_xor(key, iv, in, out, bytes, &drawn);
  const ghash_block computed = gcm_tag(&drawn, aad, aad_bytes, out, bytes);
  copy_bytes(tag, (const uint8_t*)&computed, sizeof computed);
}

int snow_aes256_gcm_open(const uint8_t key[32], const uint8_t iv[12], const uint8_t* aad,
                         size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                         const uint8_t tag[16]) {
  gcm_secrets drawn;
  aes256_gcm_xor(key, iv, NULL, NULL, 0, &drawn);
  const ghash_block computed = gcm_tag(&drawn, aad, aad_bytes, in, bytes);
  if (!gcm_same_tag(&computed, tag)) return -1;
  aes256_gcm_xor(key, iv, in, out, bytes, &drawn);
  return 0;
}

void snow_aes256_gcm_seal_batch(const snow_snowv_gcm_job* jobs, size_t count) {
  for (const snow_snowv_gcm_job* job = jobs; job != jobs + count; job++) {
    snow_aes256_gcm_seal(job->key, job->iv, job->aad, job->aad_bytes, job->in, job->out, job->bytes,
                         job->tag);
  }
}
