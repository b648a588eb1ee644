// One stream of SNOW-V on the paper's instructions, from VLEN 256. Needs V and Xsnowsdr.
//
// The FSM instruction's S1 is an AES column, so a round is a gather for ShiftRows, four FSM
// instructions that are each used for lane 0 alone, and a gather of those.
#include "snowv/vector/wide_steps.inc"

#define SHIFT_ROWS  v15

.macro load_round_constants
    bytes
    lla         t0, .Lshift_rows
    vle8.v      SHIFT_ROWS, (t0)
    words
    csrr        t0, vlenb
    vid.v       v28
    srli        t0, t0, 2
    vand.vi     v24, v28, 3
    vand.vi     v28, v28, 4
    vmacc.vx    v28, t0, v24
.endm

.macro rounds part, fsm, spare
    .if \part == 1
    bytes
    vrgather.vv v24, \fsm, SHIFT_ROWS
    .elseif \part == 2
    words
    vslidedown.vi v25, v24, 1
    vslidedown.vi v26, v24, 2
    vslidedown.vi v27, v24, 3
    .elseif \part == 3
    words
    .irp column, v24, v25, v26, v27
    snow.vfsm.vv \column, SWAP, SWAP    // the other sources reach only lanes that are ignored
    .endr
    .elseif \part == 5
    select_vtype 7, WORD_COUNT, e32, m4, tu, mu
    vrgather.vv v8, v24, v28
    .elseif \part == 7
    any_width
    vmv.v.v     \fsm, v8
    .endif
.endm

define_functions

    .balign 32
.Lshift_rows:
    shift_rows_indices 2
