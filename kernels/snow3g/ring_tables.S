// SNOW 3G's clock on ten tables, for a single-issue RV32 core. Needs Zba and Zbb.
//
// R1 and R2 also sit on the stack, since a byte load picks a table index in one instruction.
#define FSM_EVEN    t0, t1, t2
#define FSM_ODD     FSM_EVEN
#include "ring.inc"

#define A       a0
#define B       a3
#define C       a4
#define D       a5
// The centres of the tables: a load's offset reaches 2 KB each way.
#define S1      a6
#define S2      a7
#define ALPHA   t3
#define R1_AT   0
#define R2_AT   4

.macro first_r3 r3, s5
    li      \r3, 0
.endm

.macro prepare r1, r2, r3
    sw      \r1, R1_AT(sp)
    sw      \r2, R2_AT(sp)
    lla     S2, snow3g_ring_tables + 2048
    lla     ALPHA, snow3g_ring_tables + 4096 + 1024
    lla     S1, snow3g_ring_tables + 6144 + 2048
.endm

.macro substitute result, at, tables
    lbu     A, \at(sp)
    lbu     B, \at + 1(sp)
    lbu     C, \at + 2(sp)
    lbu     D, \at + 3(sp)
    .irp index, A, B, C, D
    sh2add  \index, \index, \tables
    .endr
    lw      A, -2048(A)
    lw      B, -1024(B)
    lw      C, 0(C)
    lw      D, 1024(D)
    xor     A, A, B
    xor     A, A, C
    xor     \result, A, D
.endm

.macro clock mode, at, r1, r2, r3, next_r1, next_r2, next_r3, s0, s2, s5, s6, s11, s15
    srli    A, \s0, 24
    andi    B, \s11, 0xFF
    sh2add  A, A, ALPHA
    sh2add  B, B, ALPHA
    lw      A, -1024(A)             // MULalpha
    lw      B, 0(B)                 // DIValpha
    add     D, \s15, \r1
    xor     D, D, \r2               // F
    .if \mode == ENCRYPT
    lw      C, \at(IN)
    xor     D, D, \s0
    rev8    D, D
    xor     C, C, D
    sw      C, \at(OUT)
    .elseif \mode == INITIALISE
    xor     A, A, D
    .endif
    slli    \s0, \s0, 8
    srli    C, \s11, 8
    .irp term, A, B, C, \s2
    xor     \s0, \s0, \term
    .endr
    xor     \r3, \r3, \s5
    add     \next_r1, \r2, \r3
    substitute \next_r3, R2_AT, S2
    substitute \next_r2, R1_AT, S1
    sw      \next_r1, R1_AT(sp)
    sw      \next_r2, R2_AT(sp)
.endm

ring_functions
