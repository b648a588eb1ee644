// SNOW 3G's state as Xsnow3g holds it.
#pragma once

#include <riscv_vector.h>

#include "common/groups.h"

typedef struct MAY_ALIAS {
  uint32_t lo[8], hi[8], fsm[8];
} snow3g_groups;

void snow3g_snow_initialise(snow3g_groups* c);

// Writes s0..s7 and s8..s15. iv[0] is IV3.
INLINE void snow3g_load_groups(uint32_t lo[8], uint32_t hi[8], const uint8_t key[16],
                               const uint32_t iv[4]) {
  // Reversing the key's bytes gives the words k0 to k3, and each group has them twice.
  _Alignas(32) static const uint8_t twice_reversed[32] = {
      15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0,
      15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
  _Alignas(32) static const uint32_t inverted[8] = {~0U, ~0U, ~0U, ~0U, 0, 0, 0, 0};
  const uint64_t iv_words[4] = {(uint64_t)iv[0] << 32, iv[1], iv[2], (uint64_t)iv[3] << 32};
  const vuint8m2_t words =
      __riscv_vrgather(__riscv_vle8_v_u8m2(key, 16), __riscv_vle8_v_u8m2(twice_reversed, 32), 32);
  const vuint8m2_t low = __riscv_vxor(words, __riscv_vle8_v_u8m2((const uint8_t*)inverted, 32), 32);
  const vuint8m2_t high = __riscv_vxor(low, __riscv_vle8_v_u8m2((const uint8_t*)iv_words, 32), 32);
  __riscv_vse8((uint8_t*)lo, low, 32);
  __riscv_vse8((uint8_t*)hi, high, 32);
}

// Initialises from parts 0 and 1, and writes each stream's first 32 bytes of keystream.
void snow3g_first_chunks(const group_states* states, size_t streams, uint64_t chunks[][4]);
