// SNOW-V on the paper's instructions, for VLEN 128. Needs V and Xsnowsdr.
#include "narrow_steps.inc"
#include "sdr_rounds.inc"

.macro begin_aes
.endm

.macro permute
    vrgather.vv R3, R2, SHIFT_ROWS
    vrgather.vv R2, R1, SHIFT_ROWS
    vrgather.vv R1, SUM, SIGMA
.endm

.macro end_step
    mix_columns R3, R2
.endm

define_functions
