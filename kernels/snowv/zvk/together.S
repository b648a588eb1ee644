// Several streams of SNOW-V on ratified vector crypto. Needs V, Zvbb and Zvkned.
#ifndef BY_SLIDES
#define BY_SLIDES 0
#endif
#include "snowv/vector/side_by_side.inc"

#define ZEROS v24

.macro load_round_constants
    bytes
    vmv.v.i     ZEROS, 0
.endm

.macro rounds slot, r1, r2, next_t2
    .if \slot == 1 || \slot == 8
    words
    .endif
    .if \slot == 1
    vaesem.vv   \r1, ZEROS
    .elseif \slot == 8
    vaesem.vv   \r2, \next_t2
    .endif
.endm

define_functions
