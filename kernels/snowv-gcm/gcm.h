// What SNOW-V-GCM's entry points share.
#pragma once

#include "snowv/snowv.h"
#include "tag.h"

INLINE const uint16_t* gcm_b_low(void) {
  _Alignas(16) static const uint16_t cells[8] = {GCM_B_LOW};
  return cells;
}

INLINE void gcm_seal_alone(const snow_snowv_gcm_job* job) {
  snow_snowv_gcm_seal(job->key, job->iv, job->aad, job->aad_bytes, job->in, job->out, job->bytes,
                      job->tag);
}
