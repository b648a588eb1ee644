// SNOW-V on plain RVV, at any VLEN.
//
// The AES S-box is an indexed load, which works at the memory port while the vector pipe clocks the
// LFSRs. So each step starts the look-ups that the next one mixes.
#include "narrow_steps.inc"
#include "snow_tables.h"

#define NEXT_ROWS   v21     // ShiftRows, then each row from the one below
#define SWAP_HALVES v22
#define SUBSTITUTED1 v29
#define SUBSTITUTED2 v30
#define BOX         a5
#define REDUCTION   a6

.macro load_aes_constants
    lla         t0, .Lmix_permutations
    vle8.v      NEXT_ROWS, (t0)
    addi        t0, t0, 16
    vle8.v      SWAP_HALVES, (t0)
    lla         BOX, snowv_aes_box
    li          REDUCTION, AES_REDUCTION
.endm

.macro begin_aes
    vsetivli    zero, 16, e8, m1, ta, ma
    vluxei8.v   SUBSTITUTED1, (BOX), R1
    vluxei8.v   SUBSTITUTED2, (BOX), R2
    vsetivli    zero, 4, e32, m1, ta, ma
.endm

.macro permute
    vrgather.vv R1, SUM, SIGMA
    vrgather.vv v16, SUBSTITUTED1, SHIFT_ROWS
    vrgather.vv R2, SUBSTITUTED1, NEXT_ROWS
    vrgather.vv v24, SUBSTITUTED2, SHIFT_ROWS
    vrgather.vv R3, SUBSTITUTED2, NEXT_ROWS
.endm

// With p = row ^ next row, MixColumns is next row ^ 2p ^ (p from two rows on).
.macro end_step
    vluxei8.v   SUBSTITUTED1, (BOX), R1
    vxor.vv     v16, v16, R2
    vxor.vv     v24, v24, R3
    vrgather.vv v17, v16, SWAP_HALVES
    vrgather.vv v25, v24, SWAP_HALVES
    vsra.vi     v18, v16, 7
    vsra.vi     v26, v24, 7
    vadd.vv     v16, v16, v16
    vadd.vv     v24, v24, v24
    vand.vx     v18, v18, REDUCTION
    vand.vx     v26, v26, REDUCTION
    vxor.vv     R2, R2, v17
    vxor.vv     R3, R3, v25
    vxor.vv     R2, R2, v16
    vxor.vv     R3, R3, v24
    vxor.vv     R2, R2, v18
    vxor.vv     R3, R3, v26
    vluxei8.v   SUBSTITUTED2, (BOX), R2
    vsetivli    zero, 4, e32, m1, ta, ma
.endm

define_functions

    .section .rodata
.Lmix_permutations:
    permutation (5 * (i / 4 * 4 + (i + 1) % 4) % 16)
    permutation (i ^ 2)
