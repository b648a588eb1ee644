// SNOW-V on ratified vector crypto, for VLEN 128. Needs V and Zvkned.
#include "narrow_steps.inc"

#define ZEROS v21

.macro load_aes_constants
    vmv.v.i     ZEROS, 0
.endm

.macro begin_aes
.endm

.macro permute
    vmv.v.v     R3, R2
    vmv.v.v     R2, R1
    vrgather.vv R1, SUM, SIGMA
.endm

.macro end_step
    vsetivli    zero, 4, e32, BLOCK_LMUL, ta, ma
    vaesem.vv   R3, ZEROS
    vaesem.vv   R2, ZEROS
.endm

define_functions
