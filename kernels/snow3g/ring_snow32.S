// Xsnow32 with whole-word S-boxes.
#include "ring_snow32.inc"

.macro sboxes_early next_r3, r2, s6, next_r2, r1
    snow.s2word \next_r3, \r2, \s6
.endm

.macro sboxes_late next_r2, r1
    snow.s1word \next_r2, \r1
.endm

ring_functions
