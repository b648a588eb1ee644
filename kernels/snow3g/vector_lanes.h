// SNOW 3G with a stream in each lane, on ratified instructions, for the batches of `rvv` and `zvk`.
// Shared by C and assembly.
#pragma once

#define MAX_LANES 16  // more would pay the gathers' quadratic cost
#define ROW_BYTES (4 * MAX_LANES)
#define RING_BYTES (16 * ROW_BYTES)
#define S1_OF_THIS_IS_ZERO 0x52525252

#ifndef __ASSEMBLER__
#include <riscv_vector.h>

#include "common/bytes.h"

enum { FEWEST_LANES = 4, LANE_WORDS = 48 };

typedef uint32_t row[MAX_LANES];

// Its alignment lets a pointer into the ring wrap by clearing one bit.
typedef struct {
  _Alignas(2 * RING_BYTES) row ring[16];
  row earlier_r1, r1, r3;  // R2 is S1 of the earlier R1
  size_t clocks;
} lane_states;

INLINE size_t lanes_at_once(void) { return __riscv_vsetvl_e32m2(MAX_LANES); }

void snow3g_load_lane(lane_states* states, size_t lane, const uint8_t key[16],
                      const uint32_t iv[4]);
void snow3g_initialise_lanes(lane_states* states, size_t lanes);

// Writes the next `count` keystream words of each lane, and up to three more. Only the last call's
// count may be other than a multiple of four.
void snow3g_lane_words(lane_states* states, size_t lanes, uint32_t z[][LANE_WORDS], size_t count);

// These write a row of `z` for each clock, and with no `z` make initial clocks. `lanes` is a
// multiple of four. The first suits the core, and may be the second.
void snow3g_clock_lanes(lane_states* states, size_t lanes, row* z, size_t count);
void snow3g_clock_lanes_by_loads(lane_states* states, size_t lanes, row* z, size_t count);
#endif
