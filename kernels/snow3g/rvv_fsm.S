// SNOW 3G's FSM alone, on the scalar tables, a line to a cycle. Needs Zba.
//
// void snow3g_run_fsm(window *rows, size_t count);
//
// Plain RVV does not help here: each S-box waits for the last, and a scalar look-up is the quickest.
#include "common/function.inc"
#include "vector_rows.h"

#define ROWS    a0
#define STOP    a1
#define S1      a2
#define S2      a3
#define R2      a4
#define SUM     s0

// Clock \t makes R2 for clock \t + 1, and replaces \r1 with R1 for clock \t + 2.
.macro clock t, r1, following_r1
    lbu t1, R1_ROW + 4 * \t + 1(ROWS);  andi t0, \r1, 0xFF
    lbu t2, R1_ROW + 4 * \t + 2(ROWS);  srliw t3, \r1, 24
    lbu t5, R2_ROW + 4 * \t + 1(ROWS);  sh2add t0, t0, S1
    lbu t6, R2_ROW + 4 * \t + 2(ROWS);  sh2add t3, t3, S1
    lw t0, -2048(t0);                   sh2add t1, t1, S1
    lw t3, 1024(t3);                    sh2add t2, t2, S1
    lw t1, -1024(t1);                   andi t4, R2, 0xFF
    lw t2, 0(t2);                       srliw a7, R2, 24
    lw SUM, CELL_ROW + 4 * (\t + 6)(ROWS); sh2add t4, t4, S2
    lw t4, -2048(t4);                   sh2add a7, a7, S2
    lw a7, 1024(a7);                    sh2add t5, t5, S2
    lw t5, -1024(t5);                   sh2add t6, t6, S2
    lw t6, 0(t6);                       xor R2, t0, t3
    xor R2, R2, t1;                     xor SUM, SUM, t4
    xor R2, R2, t2;                     xor SUM, SUM, a7
    sw R2, R2_ROW + 4 * (\t + 1)(ROWS); xor SUM, SUM, t5
    sw \following_r1, R1_ROW + 4 * (\t + 1)(ROWS); xor SUM, SUM, t6
    addw \r1, R2, SUM
.endm

FUNCTION snow3g_run_fsm
    addi    sp, sp, -16
    sd      s0, (sp)
    sh2add  STOP, STOP, ROWS
    lw      a5, R1_ROW(ROWS)
    lla     S1, snow3g_tables + 2048
    lw      a6, R1_ROW + 4(ROWS)
    lla     S2, snow3g_tables + 4096 + 2048
    lw      R2, R2_ROW(ROWS)
1:  clock   0, a5, a6
    addi    ROWS, ROWS, 8
    clock   -1, a6, a5
    bne     ROWS, STOP, 1b
    sw      a6, R1_ROW + 4(ROWS)
    ld      s0, (sp)
    addi    sp, sp, 16
    ret
END snow3g_run_fsm
