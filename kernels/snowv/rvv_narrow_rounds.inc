// Two AES rounds on plain RVV, at SEW 8.
//
// The S-box is an indexed load, which works at the memory port while the vector pipe clocks the
// LFSRs. So each step starts the look-ups that the next one mixes. The includer names the registers
// SHIFT_ROWS, NEXT_ROWS, SWAP_HALVES, SUBSTITUTED1 and SUBSTITUTED2, and v16 to v19 are scratch.
#include "snow_tables.h"

#define BOX         a5
#define REDUCTION   a6

.macro load_aes_constants
    lla         t0, .Lmix_permutations
    .irp indices, SHIFT_ROWS, NEXT_ROWS, SWAP_HALVES
    vle8.v      \indices, (t0)
    addi        t0, t0, 16
    .endr
    lla         BOX, snowv_aes_box
    li          REDUCTION, AES_REDUCTION
.endm

.macro look_up r1, r2
    vluxei8.v   SUBSTITUTED1, (BOX), \r1
    vluxei8.v   SUBSTITUTED2, (BOX), \r2
.endm

#ifdef ROTATE_BY_SHIFTS
.macro rotate_columns x, y, from_x, from_y, bits
    vsetivli    zero, 4, e32, BLOCK_LMUL, ta, ma
    vsrl.vi     \x, \from_x, \bits
    vsrl.vi     \y, \from_y, \bits
    vsll.vi     NEXT_ROWS, \from_x, 32 - \bits
    vsll.vi     SWAP_HALVES, \from_y, 32 - \bits
    vor.vv      \x, \x, NEXT_ROWS
    vor.vv      \y, \y, SWAP_HALVES
    vsetivli    zero, 16, e8, BLOCK_LMUL, ta, ma
.endm

.macro shift_rows r1, r2, r3
    vrgather.vv \r1, SUM, SIGMA
    vrgather.vv v16, SUBSTITUTED1, SHIFT_ROWS
    vrgather.vv v18, SUBSTITUTED2, SHIFT_ROWS
    rotate_columns \r2, \r3, v16, v18, 8
.endm

.macro swap_halves
    rotate_columns v17, v19, v16, v18, 16
.endm
#else
.macro swap_halves
    vrgather.vv v17, v16, SWAP_HALVES
    vrgather.vv v19, v18, SWAP_HALVES
.endm

.macro shift_rows r1, r2, r3
    vrgather.vv \r1, SUM, SIGMA
    vrgather.vv v16, SUBSTITUTED1, SHIFT_ROWS
    vrgather.vv \r2, SUBSTITUTED1, NEXT_ROWS
    vrgather.vv v18, SUBSTITUTED2, SHIFT_ROWS
    vrgather.vv \r3, SUBSTITUTED2, NEXT_ROWS
.endm
#endif

// With p = row ^ next row, MixColumns is next row ^ 2p ^ (p from two rows on).
.macro mix_columns r1, r2, r3
    vluxei8.v   SUBSTITUTED1, (BOX), \r1
    vxor.vv     v16, v16, \r2
    vxor.vv     v18, v18, \r3
    swap_halves
    vsra.vi     SUM, v16, 7
    vsra.vi     SUBSTITUTED2, v18, 7
    vadd.vv     v16, v16, v16
    vadd.vv     v18, v18, v18
    vand.vx     SUM, SUM, REDUCTION
    vand.vx     SUBSTITUTED2, SUBSTITUTED2, REDUCTION
    vxor.vv     \r2, \r2, v17
    vxor.vv     \r3, \r3, v19
    vxor.vv     \r2, \r2, v16
    vxor.vv     \r3, \r3, v18
    vxor.vv     \r2, \r2, SUM
    vxor.vv     \r3, \r3, SUBSTITUTED2
    vluxei8.v   SUBSTITUTED2, (BOX), \r2
.endm

    .section .rodata
    .balign 64
.Lmix_permutations:
    shift_rows_indices
    permutation (5 * (i / 4 * 4 + (i + 1) % 4) % 16)    // the same, from the next row
    permutation (i ^ 2)
