// One stream of SNOW-V on ratified vector crypto, from VLEN 256. Needs V, Zvbb and Zvkned.
#include "snowv/vector/wide_steps.inc"

#define ZEROS v24

.macro load_round_constants
    bytes
    vmv.v.i     ZEROS, 0
.endm

.macro rounds part, fsm, spare
    .if \part == 2
    words
    vaesem.vv   \fsm, ZEROS
    .endif
.endm

define_functions
