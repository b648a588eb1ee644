// Xsnow32 with one byte of an S-box at a time. Needs RV32's Zkne.
#include "ring_snow32.inc"

.macro sboxes_early next_r3, r2, s6, next_r2, r1
    snow.s2byte \next_r3, \s6, \r2, 0
    aes32esmi \next_r2, zero, \r1, 0
    .irp row, 1, 2
    snow.s2byte \next_r3, \next_r3, \r2, \row
    aes32esmi \next_r2, \next_r2, \r1, \row
    .endr
    snow.s2byte \next_r3, \next_r3, \r2, 3
.endm

.macro sboxes_late next_r2, r1
    aes32esmi \next_r2, \next_r2, \r1, 3
.endm

ring_functions
