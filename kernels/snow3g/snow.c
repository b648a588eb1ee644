// SNOW 3G on Xsnow3g: what snow_clocks.S leaves to C.
#include "snow3g.h"
#include "snow_groups.h"

typedef struct MAY_ALIAS {
  uint32_t lo[8], hi[8], fsm[8];
} cipher;

void snow3g_snow_initialise(cipher* c);

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  cipher* const c = (cipher*)state;
  snow3g_load_groups(c->lo, c->hi, key, iv);
  snow3g_snow_initialise(c);
}
