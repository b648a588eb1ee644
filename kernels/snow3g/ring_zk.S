// SNOW 3G's clock with S1 as an AES column. S2 and alpha stay tables. Needs Zba, Zbkb and Zkne.
//
// R2 also sits on the stack, where a load picks a middle byte. A line is a cycle of a dual-issue core.
#define FSM_EVEN    t0, t1, t2
#define FSM_ODD     t2, t1, t0
#include "ring.inc"

#define A       a0
#define B       a3
#define C       a4
#define D       a5
#define F       a6
// The centres of the tables: a load's offset reaches 2 KB each way.
#define S2      a7
#define ALPHA   t3

.macro first_r3 r3, s5
    li      \r3, 0
.endm

.macro prepare r1, r2, r3
    sw      \r2, (sp)
    lla     S2, snow3g_ring_tables + 2048
    lla     ALPHA, snow3g_ring_tables + 4096 + 1024
.endm

// S1 takes up to four instructions. RV64 makes all four columns alike, so ShiftRows does nothing.
.macro s1_part part, result, column
#if __riscv_xlen == 32
    .if \part == 0
    aes32esmi \result, zero, \column, 0
    .else
    aes32esmi \result, \result, \column, \part
    .endif
#else
    .if \part == 0
    pack    \result, \column, \column
    .elseif \part == 1
    aes64esm \result, \result, \result
    .endif
#endif
.endm

.macro clock mode, at, r1, r2, r3, next_r1, next_r2, next_r3, s0, s2, s5, s6, s11, s15
    lbu B, 1(sp);               andi A, \r2, 0xFF
    lbu C, 2(sp);               WORD(srli) D, \r2, 24
    add F, \s15, \r1;           sh2add A, A, S2
    lw A, -2048(A);             sh2add D, D, S2
    lw D, 1024(D);              sh2add B, B, S2
    lw B, -1024(B);             sh2add C, C, S2
    lw C, 0(C);                 xor \r3, \r3, \s5
    xor F, F, \r2;              add \next_r1, \r2, \r3
    s1_part 0, \next_r2, \r1;   xor A, A, D
    s1_part 1, \next_r2, \r1;   WORD(srli) D, \s0, 24
    xor A, A, B;                andi B, \s11, 0xFF
    s1_part 2, \next_r2, \r1
    sh2add D, D, ALPHA;         sh2add B, B, ALPHA
    s1_part 3, \next_r2, \r1
    lw D, -1024(D);             xor \next_r3, A, C
    .if \mode == ENCRYPT
    lw C, \at(IN);              xor F, F, \s0
    .endif
    lw B, 0(B);                 slli \s0, \s0, 8
    sw \next_r2, (sp);          WORD(srli) A, \s11, 8
    .if \mode == ENCRYPT
    rev8 F, F;                  xor \s0, \s0, \s2
#if __riscv_xlen == 64
    srli F, F, 32
#endif
                                xor \s0, \s0, A
    xor C, C, F;                xor D, D, B
    sw C, \at(OUT);             xor \s0, \s0, D
    .else
    xor \s0, \s0, \s2;          xor A, A, D
    .if \mode == INITIALISE
    xor \s0, \s0, F
    .endif
                                xor A, A, B
    xor \s0, \s0, A
    .endif
.endm

ring_functions
