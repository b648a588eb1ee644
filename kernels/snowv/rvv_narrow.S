// SNOW-V on plain RVV, for VLEN 128.
#include "narrow_steps.inc"

#define NEXT_ROWS    v21
#define SWAP_HALVES  v22
#define SUBSTITUTED1 v29
#define SUBSTITUTED2 v30
#include "rvv_narrow_rounds.inc"

.macro begin_aes
    vsetivli    zero, 16, e8, BLOCK_LMUL, ta, ma
    look_up     R1, R2
    vsetivli    zero, 4, e32, BLOCK_LMUL, ta, ma
.endm

.macro permute
    shift_rows  R1, R2, R3
.endm

.macro end_step
    mix_columns R1, R2, R3
    vsetivli    zero, 4, e32, BLOCK_LMUL, ta, ma
.endm

define_functions
