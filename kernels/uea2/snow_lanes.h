// UEA2 with a stream in each lane, on Xsnow3g. A lap is sixteen clocks.
#pragma once

#define S2_OF_THIS_IS_ZERO 0x9F9F9F9F

#ifndef __ASSEMBLER__
#include "common/bytes.h"

enum { MAX_LANES = 16 };  // by then the memory port sets the pace

// snow_lanes.S knows this layout.
typedef struct {
  const uint8_t* in[MAX_LANES];
  uint8_t* out[MAX_LANES];
  _Alignas(64) uint32_t cells[MAX_LANES][16];  // each stream's first LFSR
  uint32_t saved[20][MAX_LANES];               // the registers, between calls
} lane_streams;

void uea2_initialise_lanes(lane_streams* streams, size_t lanes);

// Encrypts at least one lap of each stream. `in` and `out` must be set again before another call.
void uea2_xor_lanes(lane_streams* streams, size_t lanes, size_t laps);
#endif
