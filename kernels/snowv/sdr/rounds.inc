// Two AES rounds on the paper's instructions.
//
// The FSM instruction's S1 is an AES column, so a round is a gather for ShiftRows and four FSM
// instructions, each used for its lane 0 alone. The includer names the register SHIFT_ROWS, and v18
// to v23 are scratch.

.macro load_aes_constants
    lla         t0, .Lshift_rows
    vle8.v      SHIFT_ROWS, (t0)
.endm

// Substitutes and mixes the columns of \x and \y, whose rows are already shifted. Sets SEW 32.
.macro mix_columns x, y
    words
    vslidedown.vi v18, \x, 1
    vslidedown.vi v19, \y, 1
    vslidedown.vi v20, \x, 2
    vslidedown.vi v21, \y, 2
    vslidedown.vi v22, \x, 3
    vslidedown.vi v23, \y, 3
    .irp column, \x, \y, v18, v19, v20, v21, v22, v23
    snow.vfsm.vv \column, SIGMA, SIGMA  // the other sources reach only lanes that are ignored
    .endr
    vslideup.vi \x, v18, 1
    vslideup.vi \y, v19, 1
    vslideup.vi \x, v20, 2
    vslideup.vi \y, v21, 2
    vslideup.vi \x, v22, 3
    vslideup.vi \y, v23, 3
.endm

    .section .rodata
    .balign 16
.Lshift_rows:
    shift_rows_indices
