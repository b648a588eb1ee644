// SNOW 3G's LFSR in keystream mode, five cells at a time. Needs V and Zba, at any VLEN.
//
// void snow3g_run_in_turn(window *rows, size_t count);
//
// Appends at least `count` cells to the first sixteen, and then runs the FSM. The five just made are
// the next five s11, so they never wait for memory. The other terms are prepared an iteration ahead.
#include "common/function.inc"
#include "vector_rows.h"

#define ROWS    a0
#define COUNT   a1
#define CELLS   a5
#define STOP    a6
#define MUL     a2
#define DIV     a3
#define ENTRY   a4      // masks an entry's offset
#define S0      v2
#define S2      v4
#define S11     v6
#define EARLY   v8      // s0 << 8 ^ s2
#define TIMES   v10     // MULalpha
#define OVER    v12     // DIValpha
#define SUM     v14
#define OFFSETS v16

.macro load_early_terms
    vle32.v     S0, (CELLS)
    addi        t0, CELLS, 8
    vle32.v     S2, (t0)
.endm

.macro start_early_terms
    vsrl.vi     OFFSETS, S0, 22
    vsll.vi     EARLY, S0, 8
    vand.vx     OFFSETS, OFFSETS, ENTRY
    vxor.vv     EARLY, EARLY, S2
    vluxei32.v  TIMES, (MUL), OFFSETS
.endm

FUNCTION snow3g_run_in_turn
    .weak       snow3g_run_rows         // a kernel may have a faster one
snow3g_run_rows:
    addi        CELLS, ROWS, CELL_ROW
    vsetivli    zero, 5, e32, m2, ta, ma
    load_early_terms
    addi        t1, CELLS, 4 * 11
    vle32.v     S11, (t1)
    sh2add      STOP, COUNT, CELLS
    lla         MUL, snow3g_tables + 8192
    addi        DIV, MUL, 1024
    li          ENTRY, 0x3FC
    start_early_terms
1:  vsll.vi     OFFSETS, S11, 2
    addi        CELLS, CELLS, 20
    vsrl.vi     SUM, S11, 8
    load_early_terms
    vand.vx     OFFSETS, OFFSETS, ENTRY
    vxor.vv     SUM, SUM, EARLY
    vluxei32.v  OVER, (DIV), OFFSETS
    vxor.vv     SUM, SUM, TIMES
    start_early_terms
    addi        t1, t1, 20
    vxor.vv     S11, SUM, OVER
    vse32.v     S11, (t1)
    bltu        CELLS, STOP, 1b
    tail        snow3g_run_fsm
END snow3g_run_in_turn
