// SNOW-V's states as Xsnowv holds them in a batch.
#pragma once

#include "common/side_by_side.h"
#include "snowv.h"

// One stream already fills a 256-bit datapath. Running several together pays only on a wider one,
// which a program can infer only from VLEN.
enum { FEWEST_TOGETHER = 5 };

INLINE void snowv_load_groups(group_states* states, size_t stream, const uint8_t key[32],
                              const uint8_t iv[16], const uint16_t b_low[8]) {
  uint8_t *const lo = (uint8_t*)states->part[0][stream], *const hi =
                                                             (uint8_t*)states->part[1][stream];
  const vuint8m1_t a_cells = __riscv_vle8_v_u8m1(iv, 16);
  const vuint8m1_t b_cells = __riscv_vle8_v_u8m1((const uint8_t*)b_low, 16);
  __riscv_vse8(hi, __riscv_vle8_v_u8m2(key, 32), 32);
  __riscv_vse8(lo, a_cells, 16);
  __riscv_vse8(lo + 16, b_cells, 16);
}

// In snow_groups.S.
void snowv_initialise_groups(group_states* states, size_t streams);
keystream_function snowv_keystream_groups;
