// SNOW-V on ratified vector crypto, from VLEN 256. Needs V and Zvkned.
#define LOOK_UPS_HOLD_THE_PORT 0
#include "wide_steps.inc"

#define ZEROS v0

.macro load_aes_constants
    vmv.v.i     ZEROS, 0
.endm

.macro begin_aes r1, r2
.endm

.macro rounds_on_words r1, r2
    .if SNOWV_ADDER_BITS == 16
    words
    .endif
    vaesem.vv   \r1, ZEROS
    vaesem.vv   \r2, ZEROS
.endm

.macro permute r1, r2, r3
    vrgather.vv \r3, SUM, SIGMA
.endm

.macro end_step r1, r2, r3
.endm

define_functions
