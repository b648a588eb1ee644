// SNOW-V's entry points, on any implementation.
#include "snowv.h"

void snow_snowv_init(snow_state* state, const uint8_t key[32], const uint8_t iv[16]) {
  snowv_start(state, key, iv, snowv_plain_b_low());
}

REPLACEABLE void snow_snowv(const uint8_t key[32], const uint8_t iv[16], const uint8_t* in,
                            uint8_t* out, size_t bytes) {
  snow_state state;
  snow_snowv_init(&state, key, iv);
  snow_snowv_xor(&state, in, out, bytes);
}
