// UIA2 on any implementation of SNOW 3G and of the hash.
#include "uia2.h"

#include "snow3g/snow3g.h"

void snow_uia2(const uint8_t key[16], uint32_t count, uint32_t fresh, uint32_t direction,
               const uint8_t* message, size_t bits, uint8_t mac[4]) {
  direction &= 1;
  const uint32_t iv[4] = {count, fresh, count ^ direction << 31, fresh ^ direction << 15};
  snow_state state;
  uint32_t z[5];
  snow3g_start(&state, key, iv);
  snow3g_last_words(&state, z, 5);
  const uint64_t p = (uint64_t)z[0] << 32 | z[1], q = (uint64_t)z[2] << 32 | z[3];
  store_be32(mac, (uint32_t)(uia2_hash(p, q, message, bits) >> 32) ^ z[4]);
}
