// SNOW 3G's clock on Xsnow32. It keeps R3 ^ s5 in the place of R3.
//
// The including file defines the S-boxes, of which `sboxes_early` may begin both, and `sboxes_late`
// must end them. Other work lies between each instruction and the first that needs its result.
#define FSM_EVEN    t0, t1, t2
#define FSM_ODD     a5, a6, a7
#include "ring.inc"

#define F       a0
#define SUM     a3
#define TEXT    a4

.macro first_r3 r3, s5
    mv      \r3, \s5
.endm

.macro prepare r1, r2, r3
.endm

.macro clock mode, at, r1, r2, r3, next_r1, next_r2, next_r3, s0, s2, s5, s6, s11, s15
    sboxes_early \next_r3, \r2, \s6, \next_r2, \r1
    .if \mode == ENCRYPT
    lw      TEXT, \at(IN)
    add     F, \s15, \r1
    sboxes_late \next_r2, \r1
    xor     F, F, \r2
    snow.mulalpha SUM, \s0, \s2
    xor     F, F, \s0
    snow.swapxor TEXT, F, TEXT
    add     \next_r1, \r2, \r3
    snow.divalpha \s0, \s11, SUM
    sw      TEXT, \at(OUT)
    .else
    add     F, \s15, \r1
    snow.mulalpha SUM, \s0, \s2
    xor     F, F, \r2
    sboxes_late \next_r2, \r1
    snow.divalpha \s0, \s11, SUM
    add     \next_r1, \r2, \r3
    .if \mode == INITIALISE
    xor     \s0, \s0, F
    .endif
    .endif
.endm
