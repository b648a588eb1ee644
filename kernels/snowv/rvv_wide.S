// SNOW-V on plain RVV, from VLEN 256.
#define LOOK_UPS_HOLD_THE_PORT 1
#include "wide_steps.inc"

// From that VLEN, the second register of each pair is free.
#define SHIFT_ROWS   v7
#define NEXT_ROWS    v9
#define SWAP_HALVES  v11
#define SUBSTITUTED1 v0
#define SUBSTITUTED2 v24
#include "rvv_rounds.inc"

.macro begin_aes r1, r2
    look_up     \r1, \r2
.endm

.macro rounds_on_words r1, r2
.endm

.macro permute r1, r2, r3
    shift_rows  \r3, \r1, \r2
.endm

.macro end_step r1, r2, r3
    mix_columns \r3, \r1, \r2
.endm

define_functions
