// SNOW-V on the paper's instructions, from VLEN 256. Needs V and Xsnowsdr.
#define LOOK_UPS_HOLD_THE_PORT 0
#include "wide_steps.inc"

#define SHIFT_ROWS v24
#include "sdr_rounds.inc"

.macro begin_aes r1, r2
.endm

// A gather cannot write its own source.
.macro rounds_on_words r1, r2
    vmv.v.v     v0, \r1
    vmv.v.v     v31, \r2
.endm

.macro permute r1, r2, r3
    vrgather.vv \r1, v0, SHIFT_ROWS
    vrgather.vv \r2, v31, SHIFT_ROWS
    vrgather.vv \r3, SUM, SIGMA
.endm

.macro end_step r1, r2, r3
    mix_columns \r1, \r2
.endm

define_functions
