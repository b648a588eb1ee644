#include "snow3g.h"

void snow_snow3g_init(snow_state* state, const uint8_t key[16], const uint8_t iv[16]) {
  const uint32_t words[4] = {load_be32(iv), load_be32(iv + 4), load_be32(iv + 8),
                             load_be32(iv + 12)};
  snow3g_start(state, key, words);
}
