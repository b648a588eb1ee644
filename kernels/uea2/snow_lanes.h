// UEA2 with a stream in each lane, on Xsnow3g. Shared by C and assembly.
#pragma once

#define S2_OF_THIS_IS_ZERO 0x9F9F9F9F
#define MAX_LANES 16   // by then the memory port sets the pace
#define SPARE_QUADS 4  // a quad is four words of each stream

#ifndef __ASSEMBLER__
#include "common/bytes.h"
#include "snow.h"

enum { QUAD_BITS = 128 };

// Keystream in the text's byte order, from the first quad that is not whole in every stream.
typedef uint32_t spare_keystream[4 * SPARE_QUADS][MAX_LANES];

typedef struct {
  size_t done_bits, longest_bits;
} lanes_outcome;

#define REFUSED SIZE_MAX  // as done_bits

// Encrypts at least the quads that are whole in every stream. It refuses if a key or a buffer is
// not word-aligned, or if the rest would need more keystream than `spare` holds.
lanes_outcome uea2_run_lanes(const snow_uea2_job* jobs, size_t lanes, spare_keystream spare);
#endif
