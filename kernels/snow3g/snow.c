// SNOW 3G on Xsnow3g: the start of one stream.
#include "snow3g.h"
#include "snow_groups.h"

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  snow3g_groups* const c = (snow3g_groups*)state;
  snow3g_load_groups(c->lo, c->hi, key, iv);
  snow3g_snow_initialise(c);
}
