// Several streams of SNOW-V on plain RVV, with the S-box in registers.
#define BY_SLIDES           0
#include "snowv/vector/side_by_side.inc"

#define SHIFT_ROWS          v15
#define NEXT_ROWS           v13
#define SWAP_HALVES         v11
#include "round.inc"

// The two rounds share v8 and v16, so the second runs behind the first.
.macro parts r1, r2, of_first, of_second
    round_part  \of_first, \r1, v8, SUM, \r1, Z
    round_part  \of_second, \r2, v8, TEXT, v8, \r2
.endm

.macro rounds slot, r1, r2, unused
    .if \slot <= 2
    parts       \r1, \r2, \slot, 0
    .elseif \slot == 3
    parts       \r1, \r2, 3, 1
    .elseif \slot == 4
    parts       \r1, \r2, 4, 0
    .elseif \slot == 5
    parts       \r1, \r2, 5, 2
    .elseif \slot == 6
    parts       \r1, \r2, 0, 3
    parts       \r1, \r2, 6, 0
    .elseif \slot == 7
    parts       \r1, \r2, 7, 4
    .elseif \slot == 8
    parts       \r1, \r2, 0, 5
    parts       \r1, \r2, 8, 6
    .else
    parts       \r1, \r2, 0, 7
    parts       \r1, \r2, 0, 8
    .endif
.endm

define_functions
