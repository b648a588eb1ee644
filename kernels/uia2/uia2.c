// UIA2 on any implementation of SNOW 3G and of the hash.
#include "uia2.h"

#include "snow3g/snow3g.h"

REPLACEABLE void snow_uia2(const uint8_t key[16], uint32_t count, uint32_t fresh,
                           uint32_t direction, const uint8_t* message, size_t bits,
                           uint8_t mac[4]) {
  uint32_t iv[4], z[5];
  snow_state state;
  uia2_iv(iv, count, fresh, direction);
  snow3g_start(&state, key, iv);
  snow3g_last_words(&state, z, 5);
  uia2_mac(z, message, bits, mac);
}
