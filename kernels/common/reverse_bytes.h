// The byte swap that plain RVV lacks.
#pragma once

#include <riscv_vector.h>

#include "bytes.h"

// Byte i comes from byte i ^ `flipped`. A gather's cost is quadratic, so each register goes alone.
INLINE vuint8m4_t permute_bytes(vuint8m4_t bytes, uint8_t flipped) {
  const size_t n = __riscv_vsetvlmax_e8m1();
  const vuint8m1_t swap = __riscv_vxor(__riscv_vid_v_u8m1(n), flipped, n);
#define SWAPPED(i) __riscv_vrgather(__riscv_vget_u8m1(bytes, i), swap, n)
  return __riscv_vcreate_v_u8m1_u8m4(SWAPPED(0), SWAPPED(1), SWAPPED(2), SWAPPED(3));
#undef SWAPPED
}

// Reverses each run of `word_bytes` bytes.
INLINE vuint8m4_t reverse_bytes(vuint8m4_t bytes, uint8_t word_bytes) {
  return permute_bytes(bytes, word_bytes - 1);
}
