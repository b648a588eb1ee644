// SNOW 3G's clocks on the paper's instructions.
//
// The LFSR is a window that slides along an array: cell s(t+16) is stored after s(t+15). The array
// must have one word before cell 0, and eight after the last cell asked for.
#pragma once

#include "common/bytes.h"

// Does the 32 initial clocks and the discarded one, so the LFSR ends in cells 33 to 48.
void snow3g_sdr_initialise(uint32_t* cells, uint32_t fsm[4]);

// Does `count` clocks, rounded up to a multiple of four, and writes each one's F. The keystream is
// f[t] ^ cells[t]. f[-1] may be overwritten.
void snow3g_sdr_clock(uint32_t* cells, uint32_t fsm[4], uint32_t* f, size_t count);
