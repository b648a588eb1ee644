// Steps of SNOW-V on Xsnowv. A stream is four groups:
//
//     fsm: R1 R2    old: the same, one step earlier    lo: a0..a7 b0..b7    hi: the other cells
//
// After a step `old` is the current FSM, and `lo` holds the high cells.
#pragma once

#include "common/function.inc"
#include "snowv/variant.h"

.macro update_fsm fsm, old, lo, hi
    .if SNOWV_T2_CELL
    snow.vsvfsm.vv  \old, \fsm, \hi, SNOWV_VARIANT
    .else
    snow.vsvfsm.vv  \old, \fsm, \lo, SNOWV_VARIANT
    .endif
.endm

.macro update_lfsr lo, hi
    snow.vsvlfsr.vv \lo, \lo, \hi, SNOWV_VARIANT
.endm

// XORs a block of keystream into one half of \text.
.macro add_keystream text, half, fsm, hi
    snow.vsvxor.vv  \text, \fsm, \hi, \half, SNOWV_VARIANT
.endm

.macro step text, half, fsm, old, lo, hi
    update_fsm      \fsm, \old, \lo, \hi
    update_lfsr     \lo, \hi
    add_keystream   \text, \half, \fsm, \hi
.endm

// Two steps, which encrypt a chunk of 32 bytes.
.macro encrypt text, fsm, old, lo, hi
    step            \text, 0, \fsm, \old, \lo, \hi
    update_fsm      \old, \fsm, \hi, \lo
    add_keystream   \text, 1, \old, \lo
    update_lfsr     \hi, \lo
.endm
