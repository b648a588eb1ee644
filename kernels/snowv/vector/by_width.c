// Chooses the SNOW-V steps that suit VLEN.
#include <riscv_vector.h>

#include "snowv/snowv.h"

__typeof__(snowv_start) snowv_narrow_start, snowv_wide_start;
__typeof__(snow_snowv_xor) snowv_narrow_xor, snowv_wide_xor;

INLINE bool is_wide(void) { return __riscv_vlenb() >= 32; }

void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]) {
  (is_wide() ? snowv_wide_start : snowv_narrow_start)(state, key, iv, b_low);
}

void snow_snowv_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  (is_wide() ? snowv_wide_xor : snowv_narrow_xor)(state, in, out, bytes);
}
