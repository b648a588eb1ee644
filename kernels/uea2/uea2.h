// UEA2's framing of SNOW 3G.
#pragma once

#include "common/bytes.h"
#include "snow.h"

INLINE void uea2_iv(uint32_t iv[4], uint32_t count, uint32_t bearer, uint32_t direction) {
  iv[0] = iv[2] = count;
  iv[1] = iv[3] = bearer << 27 | (direction & 1) << 26;
}

INLINE size_t uea2_bytes(size_t bits) { return (bits + 7) / 8; }

INLINE void uea2_clear_spare_bits(uint8_t* out, size_t bits) {
  if (bits % 8) out[bits / 8] &= 0xFF00 >> bits % 8;
}

INLINE void uea2_alone(const snow_uea2_job* job) {
  snow_uea2(job->key, job->count, job->bearer, job->direction, job->in, job->out, job->bits);
}
