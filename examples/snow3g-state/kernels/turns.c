// UEA2 as it runs when streams take turns: each piece starts and ends with its state in memory.
#include "snow3g/snow3g.h"
#include "uea2/uea2.h"

void uea2_in_turns(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
                   const uint8_t* in, uint8_t* out, size_t bits) {
  uint32_t iv[4];
  snow_state state;
  uea2_iv(iv, count, bearer, direction);
  snow3g_start(&state, key, iv);
  for (size_t at = 0, bytes = uea2_bytes(bits); at < bytes; at += SNOW_PIECE_BYTES) {
    snow_snow3g_xor(&state, in + at, out + at, smaller(bytes - at, SNOW_PIECE_BYTES));
  }
  uea2_clear_spare_bits(out, bits);
}
