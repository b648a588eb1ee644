// UEA2 on any implementation of SNOW 3G.
#include "uea2.h"

#include "snow3g/snow3g.h"

REPLACEABLE void snow_uea2(const uint8_t key[16], uint32_t count, uint32_t bearer,
                           uint32_t direction, const uint8_t* in, uint8_t* out, size_t bits) {
  uint32_t iv[4];
  snow_state state;
  uea2_iv(iv, count, bearer, direction);
  snow3g_start(&state, key, iv);
  snow_snow3g_xor(&state, in, out, uea2_bytes(bits));
  uea2_clear_spare_bits(out, bits);
}
