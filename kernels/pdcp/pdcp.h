// What PDCP's entry points share.
#pragma once

#include "common/bytes.h"
#include "snow.h"

#ifdef __riscv_vector
#include <riscv_vector.h>

INLINE void copy_packet(uint8_t* out, const uint8_t* in, size_t bytes) {
  for (size_t n; bytes > 0; in += n, out += n, bytes -= n) {
    n = __riscv_vsetvl_e8m8(bytes);
    __riscv_vse8(out, __riscv_vle8_v_u8m8(in, n), n);
  }
}
#else
#define copy_packet copy_bytes
#endif

// The MAC must follow the payload, and only `out` has room for it.
INLINE void pdcp_move_to_output(const snow_pdcp_job* job) {
  if (job->in != job->out) copy_packet(job->out, job->in, job->header_bytes + job->bytes);
}
