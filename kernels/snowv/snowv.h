// What each implementation of SNOW-V provides, besides snow_snowv_xor. Within the library, that
// function may be called again after any multiple of 32 bytes.
#pragma once

#include "common/bytes.h"
#include "constants.h"
#include "snow.h"

// Initialises with the cells b0 to b7 set to `b_low`.
void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]);
