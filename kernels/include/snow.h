// The SNOW ciphers. Every implementation defines these same functions; link the one you want.
//
// For every function:
//   - Byte buffers may have any alignment, and any length including zero. A pointer to an empty
//     buffer may be null.
//   - `out` may be `in` itself, or else must not overlap it.
//   - No byte outside the buffers is read or written, and nothing is kept between calls.
//   - Key material is not wiped from the stack or from a state. A caller who needs that does it.
#ifndef SNOW_H
#define SNOW_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- UEA2 (f8), which is also 128-EEA1 and 128-NEA1 ----

// Encrypts or decrypts `bits` bits, counted from the top bit of byte 0. Both buffers have
// ceil(bits / 8) bytes. Spare input bits are ignored and spare output bits are zero. `bearer` has
// five bits and `direction` one; higher bits are ignored.
void snow_uea2(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
               const uint8_t* in, uint8_t* out, size_t bits);

// ---- UIA2 (f9). With fresh = bearer << 27 it is 128-EIA1 and 128-NIA1 ----

// Writes the big-endian MAC of `bits` bits, counted as for UEA2.
void snow_uia2(const uint8_t key[16], uint32_t count, uint32_t fresh, uint32_t direction,
               const uint8_t* message, size_t bits, uint8_t mac[4]);

// ---- A PDCP packet under 128-NIA1 and 128-NEA1 ----
//
// A packet is a header of 1 to 4 bytes, and then `bytes` of payload. Protecting it appends the MAC
// of both, and enciphers all but the header.

#define SNOW_PDCP_MAC_BYTES 4

// `out` has room for the MAC too.
void snow_pdcp_protect(const uint8_t key[16], const uint8_t integrity_key[16], uint32_t count,
                       uint32_t bearer, uint32_t direction, size_t header_bytes, const uint8_t* in,
                       uint8_t* out, size_t bytes);

// Both buffers have room for the MAC, and `out` gets zeros there. Returns 0 if the MAC is right.
// Otherwise returns -1, and leaves zeros for the payload too.
int snow_pdcp_unprotect(const uint8_t key[16], const uint8_t integrity_key[16], uint32_t count,
                        uint32_t bearer, uint32_t direction, size_t header_bytes, const uint8_t* in,
                        uint8_t* out, size_t bytes);

// ---- SNOW-V ----

// Encrypts or decrypts.
void snow_snowv(const uint8_t key[32], const uint8_t iv[16], const uint8_t* in, uint8_t* out,
                size_t bytes);

// ---- SNOW-Vi and SNOW 5G, which take the same arguments ----

void snow_snowvi(const uint8_t key[32], const uint8_t iv[16], const uint8_t* in, uint8_t* out,
                 size_t bytes);

// 256-NEA4's cipher, on whole bytes and with its IV already assembled. It agrees with Intel's
// vectors, but has not been compared with the 3GPP text: no conformance is claimed.
void snow_nea4(const uint8_t key[32], const uint8_t iv[16], const uint8_t* in, uint8_t* out,
               size_t bytes);

// ---- SNOW-V-GCM ----

// Encrypts, and writes the tag of the associated data and the ciphertext.
void snow_snowv_gcm_seal(const uint8_t key[32], const uint8_t iv[16], const uint8_t* aad,
                         size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                         uint8_t tag[16]);

// If the tag is right, decrypts and returns 0. Otherwise returns -1, and never writes to `out`.
int snow_snowv_gcm_open(const uint8_t key[32], const uint8_t iv[16], const uint8_t* aad,
                        size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                        const uint8_t tag[16]);

// ---- 256-NCA4 and 256-NIA4, on SNOW 5G. No conformance is claimed for these either ----

// As for SNOW-V-GCM, with a tag of 4 to 16 bytes.
void snow_nca4_seal(const uint8_t key[32], const uint8_t iv[16], const uint8_t* aad,
                    size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes, uint8_t* tag,
                    size_t tag_bytes);
int snow_nca4_open(const uint8_t key[32], const uint8_t iv[16], const uint8_t* aad,
                   size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                   const uint8_t* tag, size_t tag_bytes);

// The MAC has 4 to 16 bytes. Verifying returns 0 if it is right, and otherwise -1.
void snow_nia4(const uint8_t key[32], const uint8_t iv[16], const uint8_t* message, size_t bytes,
               uint8_t* mac, size_t mac_bytes);
int snow_nia4_verify(const uint8_t key[32], const uint8_t iv[16], const uint8_t* message,
                     size_t bytes, const uint8_t* mac, size_t mac_bytes);

// ---- AES-256, the alternative ----

// Counter mode. `iv` is the first counter block. Its last 32 bits count, big-endian, and wrap.
void snow_aes256_ctr(const uint8_t key[32], const uint8_t iv[16], const uint8_t* in, uint8_t* out,
                     size_t bytes);

// As for SNOW-V-GCM, but with a 96-bit IV.
void snow_aes256_gcm_seal(const uint8_t key[32], const uint8_t iv[12], const uint8_t* aad,
                          size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                          uint8_t tag[16]);
int snow_aes256_gcm_open(const uint8_t key[32], const uint8_t iv[12], const uint8_t* aad,
                         size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                         const uint8_t tag[16]);

// ---- Batches ----
//
// A job holds the arguments of one call above, and a batch gives the same results as those calls.
// No job may write a buffer that another job uses.

typedef struct {
  const uint8_t* key;
  uint32_t count, bearer, direction;
  const uint8_t* in;
  uint8_t* out;
  size_t bits;
} snow_uea2_job;

typedef struct {
  const uint8_t* key;
  uint32_t count, fresh, direction;
  const uint8_t* message;
  size_t bits;
  uint8_t* mac;
} snow_uia2_job;

typedef struct {
  const uint8_t *key, *iv, *in;
  uint8_t* out;
  size_t bytes;
} snow_snowv_job;

typedef struct {
  const uint8_t *key, *iv, *aad;
  size_t aad_bytes;
  const uint8_t* in;
  uint8_t* out;
  size_t bytes;
  uint8_t* tag;
} snow_snowv_gcm_job;

typedef struct {
  const uint8_t *key, *integrity_key;
  uint32_t count, bearer, direction;
  size_t header_bytes;
  const uint8_t* in;
  uint8_t* out;
  size_t bytes;
} snow_pdcp_job;

typedef struct {
  const uint8_t *key, *iv, *aad;
  size_t aad_bytes;
  const uint8_t* in;
  uint8_t* out;
  size_t bytes;
  uint8_t* tag;
  size_t tag_bytes;
} snow_nca4_job;

typedef struct {
  const uint8_t *key, *iv, *message;
  size_t bytes;
  uint8_t* mac;
  size_t mac_bytes;
} snow_nia4_job;

void snow_uea2_batch(const snow_uea2_job* jobs, size_t count);
void snow_uia2_batch(const snow_uia2_job* jobs, size_t count);
void snow_snowv_batch(const snow_snowv_job* jobs, size_t count);
void snow_snowvi_batch(const snow_snowv_job* jobs, size_t count);
void snow_nea4_batch(const snow_snowv_job* jobs, size_t count);
void snow_snowv_gcm_seal_batch(const snow_snowv_gcm_job* jobs, size_t count);
void snow_nca4_seal_batch(const snow_nca4_job* jobs, size_t count);
void snow_nia4_batch(const snow_nia4_job* jobs, size_t count);
void snow_pdcp_protect_batch(const snow_pdcp_job* jobs, size_t count);
// Each verdict is what snow_pdcp_unprotect would return.
void snow_pdcp_unprotect_batch(const snow_pdcp_job* jobs, size_t count, int8_t* verdicts);
void snow_aes256_ctr_batch(const snow_snowv_job* jobs, size_t count);
void snow_aes256_gcm_seal_batch(const snow_snowv_gcm_job* jobs, size_t count);

// ---- Raw keystreams, a chunk at a time ----
//
// An `_xor` call XORs the next `bytes` of keystream onto `in`. It may be followed by another only
// if `bytes` was a multiple of SNOW_PIECE_BYTES.

#define SNOW_PIECE_BYTES 64

// Its contents belong to the implementation that initialised it. It may be copied.
typedef struct {
  uint64_t opaque[32];
} snow_state;

// The key and IV are big-endian words in the order that UEA2 takes them: k3 and IV3 first.
void snow_snow3g_init(snow_state* state, const uint8_t key[16], const uint8_t iv[16]);
void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes);

void snow_snowv_init(snow_state* state, const uint8_t key[32], const uint8_t iv[16]);
void snow_snowv_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes);

void snow_snowvi_init(snow_state* state, const uint8_t key[32], const uint8_t iv[16]);
void snow_snowvi_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes);

void snow_nea4_init(snow_state* state, const uint8_t key[32], const uint8_t iv[16]);
void snow_nea4_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes);

#ifdef __cplusplus
}
#endif

#endif  // SNOW_H
