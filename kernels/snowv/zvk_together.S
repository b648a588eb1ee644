// Several streams of SNOW-V on ratified vector crypto. Needs V, Zvbb and Zvkned.
#ifndef TAPS_BY_GATHER
#define TAPS_BY_GATHER 1
#endif
#include "side_by_side.inc"

#define ZEROS v24

.macro load_round_constants
    bytes
    vmv.v.i     ZEROS, 0
.endm

.macro rounds slot, r1, r2
    .if \slot == 1 || \slot == 8
    words
    .endif
    .if \slot == 1
    vaesem.vv   \r1, ZEROS
    .elseif \slot == 8
    vaesem.vv   \r2, ZEROS
    .endif
.endm

define_functions
