// SNOW 3G's LFSR feedback in each lane, by indexed loads from the tables.
#pragma once

#include <riscv_vector.h>

#include "tables.h"

// Everything but the s11 term.
INLINE vuint32m2_t early_terms(vuint32m2_t s0, vuint32m2_t s2, size_t n) {
  const vuint32m2_t offsets = __riscv_vand(__riscv_vsrl(s0, 22, n), 0x3FC, n);
  const vuint32m2_t entries = __riscv_vluxei32(snow3g_tables[MUL_ALPHA], offsets, n);
  return __riscv_vxor(__riscv_vxor(__riscv_vsll(s0, 8, n), s2, n), entries, n);
}

INLINE vuint32m2_t div_alpha_entries(vuint32m2_t s11, size_t n) {
  const vuint32m2_t offsets = __riscv_vand(__riscv_vsll(s11, 2, n), 0x3FC, n);
  return __riscv_vluxei32(snow3g_tables[DIV_ALPHA], offsets, n);
}
