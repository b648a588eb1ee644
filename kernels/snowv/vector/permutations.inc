// Gather indices, for \blocks blocks of sixteen bytes.
#pragma once

.macro permutation expression, blocks=1
    .set position, 0
    .rept 16 * \blocks
    .set i, position % 16
    .byte position - i + \expression
    .set position, position + 1
    .endr
.endm

.macro sigma_indices blocks=1
    permutation (i % 4 * 4 + i / 4), \blocks
.endm

.macro shift_rows_indices blocks=1
    permutation (5 * i % 16), \blocks
.endm
