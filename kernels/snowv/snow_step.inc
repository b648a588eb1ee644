// A step of SNOW-V on Xsnowv.
#include "variant.h"

.macro update_fsm fsm, old, lo, hi
    .if SNOWV_T2_CELL
    snow.vsvfsm.vv  \old, \fsm, \hi, SNOWV_VARIANT
    .else
    snow.vsvfsm.vv  \old, \fsm, \lo, SNOWV_VARIANT
    .endif
.endm

// XORs a block of keystream into one half of \text. Afterwards \old is the current FSM, and \lo
// holds the high cells.
.macro step text, half, fsm, old, lo, hi
    update_fsm      \fsm, \old, \lo, \hi
    snow.vsvlfsr.vv \lo, \lo, \hi, SNOWV_VARIANT
    snow.vsvxor.vv  \text, \fsm, \hi, \half, SNOWV_VARIANT
.endm

// The keystream goes into the new a cells. The keys are zero but for R1's half of each group.
.macro initialise fsm, old, lo, hi, key_low, key_high
    .rept 7
    step        \lo, 0, \fsm, \old, \lo, \hi
    step        \hi, 0, \old, \fsm, \hi, \lo
    .endr
    step        \lo, 0, \fsm, \old, \lo, \hi
    vxor.vv     \old, \old, \key_low
    step        \hi, 0, \old, \fsm, \hi, \lo
    vxor.vv     \fsm, \fsm, \key_high
.endm
