// Gather indices for a block of sixteen bytes.
.macro permutation expression
    .irp index, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .set i, \index
    .byte \expression
    .endr
.endm

.macro sigma_indices
    permutation (i % 4 * 4 + i / 4)
.endm

.macro shift_rows_indices
    permutation (5 * i % 16)
.endm
