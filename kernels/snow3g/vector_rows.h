// One window of SNOW 3G's sequences lies in three rows, so that one pointer reaches them all.
// Shared by C and assembly.
#pragma once

#define ROW_WORDS 224  // as many as a load's offset can reach across
#define R1_ROW 0
#define R2_ROW (4 * ROW_WORDS)
#define CELL_ROW (8 * ROW_WORDS)
