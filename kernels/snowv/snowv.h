// What each implementation of SNOW-V provides, besides snow_snowv_xor. Within the library, that
// function may be called again after any multiple of 32 bytes.
#pragma once

#include "common/bytes.h"
#include "snow.h"
#include "variant.h"

// Initialises with the cells b0 to b7 set to `b_low`.
void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]);

INLINE const uint16_t* snowv_plain_b_low(void) {
  _Alignas(16) static const uint16_t zeros[8];
  return zeros;
}

INLINE void snowv_alone(const snow_snowv_job* job) {
  snow_snowv(job->key, job->iv, job->in, job->out, job->bytes);
}
