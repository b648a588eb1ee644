// SNOW 3G with a stream in each lane, on ratified instructions, for the batches of `rvv` and `zvk`.
#pragma once

#include <riscv_vector.h>

#include "common/bytes.h"

enum {
  MAX_LANES = 16,  // more would pay the gathers' quadratic cost
  FEWEST_LANES = 4,
  LANE_WORDS = 64,
};

typedef struct {
  _Alignas(64) uint32_t ring[16][MAX_LANES];
  uint32_t fsm[3][MAX_LANES];
  unsigned clocks;
} lane_states;

INLINE size_t lanes_at_once(void) { return __riscv_vsetvl_e32m2(MAX_LANES); }

void snow3g_load_lane(lane_states* states, size_t lane, const uint8_t key[16],
                      const uint32_t iv[4]);
void snow3g_initialise_lanes(lane_states* states, size_t lanes);

// Writes the next `count` keystream words of each lane.
void snow3g_lane_words(lane_states* states, size_t lanes, uint32_t z[][LANE_WORDS], size_t count);
