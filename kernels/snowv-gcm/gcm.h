// What SNOW-V-GCM's entry points share.
#pragma once

#include "snowv/snowv.h"
#include "tag.h"

INLINE const uint16_t* gcm_b_low(void) {
  _Alignas(16) static const uint16_t cells[8] = {0x6C41, 0x7865, 0x6B45, 0x2064,
                                                 0x694A, 0x676E, 0x6854, 0x6D6F};
  return cells;
}

INLINE void gcm_seal_alone(const snow_snowv_gcm_job* job) {
  snow_snowv_gcm_seal(job->key, job->iv, job->aad, job->aad_bytes, job->in, job->out, job->bytes,
                      job->tag);
}
