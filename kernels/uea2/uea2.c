// UEA2 on any implementation of SNOW 3G.
#include "snow3g/snow3g.h"

void snow_uea2(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
               const uint8_t* in, uint8_t* out, size_t bits) {
  const uint32_t w = bearer << 27 | (direction & 1) << 26;
  const size_t spare_bits = -bits % 8, bytes = bits / 8 + (spare_bits != 0);
  snow_state state;
  snow3g_start(&state, key, (const uint32_t[]){count, w, count, w});
  snow_snow3g_xor(&state, in, out, bytes);
  if (spare_bits) out[bytes - 1] &= 0xFF << spare_bits;
}
