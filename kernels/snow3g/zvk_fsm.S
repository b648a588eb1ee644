// SNOW 3G's FSM alone, with S1 as an AES round, a line to a cycle. Needs V, Zba and Zvkned.
//
// void snow3g_run_fsm(window *rows, size_t count);
//
// R1 fills all four columns of a group, which undoes ShiftRows. S2 stays on the scalar tables, in the
// other issue slot: a gather, an AES round and its correction would take no fewer instructions.
#include "common/function.inc"
#include "vector_rows.h"

#define R1_AT   a0
#define STOP    a1
#define R2_AT   a2
#define S2      a3
#define SUM     a4
#define ZEROS   v3

// Stores R2 for the next clock and R1 from \following_r1, and replaces \r1 with R1 two clocks on.
// Each store's last three words are overwritten later.
.macro clock r1, following_r1
    lbu t0, 0(R2_AT)
    lbu t1, 1(R2_AT);                   vaesem.vv \r1, ZEROS
    lbu t2, 2(R2_AT);                   addi R1_AT, R1_AT, 4
    lbu t3, 3(R2_AT);                   sh2add t0, t0, S2
    lw SUM, CELL_ROW + 4 * 5(R1_AT);    sh2add t1, t1, S2
    lw t0, -2048(t0);                   sh2add t2, t2, S2
    lw t1, -1024(t1);                   sh2add t3, t3, S2
    lw t2, 0(t2);                       addi R2_AT, R2_AT, 4
    lw t3, 1024(t3);                    xor SUM, SUM, t0
    vse32.v \r1, (R2_AT);               xor SUM, SUM, t1
    vse32.v \following_r1, (R1_AT);     xor SUM, SUM, t2
                                        xor SUM, SUM, t3
    vadd.vx \r1, \r1, SUM
.endm

FUNCTION snow3g_run_fsm
    vsetivli    zero, 4, e32, m1, ta, ma
    lw          t0, R1_ROW(R1_AT)
    sh2add      STOP, STOP, R1_AT
    lw          t1, R1_ROW + 4(R1_AT)
    addi        R2_AT, R1_AT, R2_ROW
    lla         S2, snow3g_tables + 4096 + 2048
    vmv.v.i     ZEROS, 0
    vmv.v.x     v1, t0
    vmv.v.x     v2, t1
1:  clock       v1, v2
    clock       v2, v1
    bne         R1_AT, STOP, 1b
    addi        R1_AT, R1_AT, 4
    vse32.v     v2, (R1_AT)
    ret
END snow3g_run_fsm
