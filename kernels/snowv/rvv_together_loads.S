// Several streams of SNOW-V on plain RVV, for a core on which gathers from several registers are
// expensive. Both S-boxes are loaded while the LFSRs are clocked.
#define TAPS_BY_GATHER      0
#include "side_by_side.inc"

#define SBOX_IN_REGISTERS   0
#ifndef ROTATE_BY_SHIFTS
#define ROTATE_BY_SHIFTS    0
#endif
#define SHIFT_ROWS          v15
#define NEXT_ROWS           v13
#define SWAP_HALVES         v11
#include "rvv_round.inc"

.macro first r1, parts:vararg
    .irp part, \parts
    round_part  \part, \r1, v25, v26, v25, v27
    .endr
.endm

.macro second r2, parts:vararg
    .irp part, \parts
    round_part  \part, \r2, v28, v29, v28, v30
    .endr
.endm

.macro rounds slot, r1, r2
    .if \slot == 1
    first       \r1, 1, 2
    .elseif \slot == 3
    second      \r2, 1, 2
    .elseif \slot == 6
    first       \r1, 3, 4, 5, 6, 7, 8
    .elseif \slot == 9
    second      \r2, 3, 4, 5, 6, 7, 8
    .endif
.endm

define_functions
