// Scalar SNOW 3G on the clocks of ring.inc, which take only aligned words.
#include "snow3g.h"

typedef uint32_t MAY_ALIAS word;

enum { CHUNK_WORDS = 64 };

void snow3g_ring_initialise(snow_state* state);
uint32_t snow3g_ring_xor(snow_state* state, const word* in, word* out, size_t bytes);

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  snow3g_load_lfsr((word*)state, key, iv);
  snow3g_ring_initialise(state);
}

void snow3g_last_words(snow_state* state, uint32_t* z, size_t count) {
  for (size_t i = 0; i < count; i++) z[i] = 0;
  snow3g_ring_xor(state, z, z, 4 * count);
  for (size_t i = 0; i < count; i++) z[i] = __builtin_bswap32(z[i]);
}

// Where both texts are equally far from a word boundary, the keystream is shifted to match them.
INLINE void apply(const word* z, const uint8_t* in, uint8_t* out, size_t bytes) {
  const uint8_t* const keystream = (const uint8_t*)z;
  const size_t lead = -(uintptr_t)in % 4;
  size_t at = 0;
  if (lead > 0 && lead == -(uintptr_t)out % 4 && lead < bytes) {
    for (; at < lead; at++) out[at] = in[at] ^ keystream[at];
    const word* from = (const word*)(in + lead);
    word* to = (word*)(out + lead);
    const word* const end = from + (bytes - lead) / 4;
    at = bytes - (bytes - lead) % 4;
    _Pragma("GCC unroll 4") for (uint32_t low = *z; from != end; low = *z) {
      *to++ = *from++ ^ (low >> 8 * lead | *++z << (32 - 8 * lead));
    }
  }
  for (; at < bytes; at++) out[at] = in[at] ^ keystream[at];
}

NOINLINE void xor_misaligned(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  word zeros[CHUNK_WORDS], z[CHUNK_WORDS];
  for (size_t i = 0; i < smaller(bytes + 3, sizeof zeros) / 4; i++) zeros[i] = 0;
  for (size_t part; (part = smaller(bytes, sizeof z)); in += part, out += part, bytes -= part) {
    snow3g_ring_xor(state, zeros, z, (part + 3) / 4 * 4);
    apply(z, in, out, part);
  }
}

void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  if (((uintptr_t)in | (uintptr_t)out) % 4) {
    xor_misaligned(state, in, out, bytes);
    return;
  }
  uint32_t last = snow3g_ring_xor(state, (const word*)in, (word*)out, bytes);
  for (size_t at = bytes / 4 * 4; at < bytes; at++, last >>= 8) out[at] = in[at] ^ (uint8_t)last;
}
