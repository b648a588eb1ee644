// SNOW-V on the paper's instructions. Needs V and Xsnowsdr, at any VLEN.
//
// The FSM instruction's S1 is an AES column, so an AES round is a gather for ShiftRows and four
// FSM instructions, each used for its lane 0 alone. The rest is plain RVV.
#include "narrow_steps.inc"

.macro load_aes_constants
.endm

.macro begin_aes
.endm

// Sets R1, and leaves the inputs of the AES rounds, with their rows shifted, in R2 and R3.
.macro permute
    vrgather.vv R3, R2, SHIFT_ROWS
    vrgather.vv R2, R1, SHIFT_ROWS
    vrgather.vv R1, SUM, SIGMA
.endm

// Finishes both AES rounds, and returns to SEW 32.
.macro end_step
    vsetivli    zero, 4, e32, m1, ta, ma
    vslidedown.vi v17, R3, 1
    vslidedown.vi v25, R2, 1
    vslidedown.vi v18, R3, 2
    vslidedown.vi v26, R2, 2
    vslidedown.vi v19, R3, 3
    vslidedown.vi v27, R2, 3
    .irp column, R3, R2, v17, v25, v18, v26, v19, v27
    snow.vfsm.vv \column, SIGMA, SIGMA  // the other sources reach only lanes that are ignored
    .endr
    vslideup.vi R3, v17, 1
    vslideup.vi R2, v25, 1
    vslideup.vi R3, v18, 2
    vslideup.vi R2, v26, 2
    vslideup.vi R3, v19, 3
    vslideup.vi R2, v27, 3
.endm

define_functions
