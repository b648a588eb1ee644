// An AES round of each block in a register, on plain RVV, in eight parts that other work can come
// between.
//
// The S-box is a gather from v24 to v31. The includer names SHIFT_ROWS, NEXT_ROWS and SWAP_HALVES,
// and v8 and v16 are scratch.
#include "snowv/vector/lazy_vtype.inc"
#include "snowv/vector/permutations.inc"
#include "snow_tables.h"

#define BOX         a6
#define REDUCTION   a7

    .section .rodata.snowv_round_indices, "a"
    .balign 64
.Lround_indices:
    shift_rows_indices 8
    permutation (i / 4 * 4 + (i + 1) % 4), 8
    permutation (i ^ 2), 8

.macro load_round_constants
    lla         BOX, snowv_aes_box
    li          REDUCTION, AES_REDUCTION
    li          t0, 256
    vsetvli     zero, t0, e8, m8, ta, ma
    vle8.v      v24, (BOX)
    forget_vtype
    bytes
    lla         t0, .Lround_indices
    .irp indices, SHIFT_ROWS, NEXT_ROWS, SWAP_HALVES
    vle8.v      \indices, (t0)
    addi        t0, t0, 128
    .endr
.endm

// With p = row ^ next row, MixColumns is next row ^ 2p ^ (p from two rows on). \state is free from
// part 2 until part 8 sets it.
.macro round_part part, state, rows, next, pairs, swapped
    .if \part == 1
    bytes
    vrgather.vv v16, \state, SHIFT_ROWS
    .elseif \part == 2
    bytes_of_eight
    vrgather.vv \rows, v24, v16
    .elseif \part == 3
    bytes
    vrgather.vv \next, \rows, NEXT_ROWS
    .elseif \part == 4
    any_width
    vxor.vv     \pairs, \rows, \next
    .elseif \part == 5
    bytes
    vrgather.vv \swapped, \pairs, SWAP_HALVES
    .elseif \part == 6
    bytes
    vmsle.vi    v0, \pairs, -1
    vadd.vv     \pairs, \pairs, \pairs
    .elseif \part == 7
    bytes
    vxor.vv     \next, \next, \swapped
    vxor.vx     \pairs, \pairs, REDUCTION, v0.t
    .elseif \part == 8
    any_width
    vxor.vv     \state, \pairs, \next
    .endif
.endm
