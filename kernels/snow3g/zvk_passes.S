// One stream of SNOW 3G with two FSM clocks in each vector pass, and the LFSR in the passes' waits.
// Needs V, Zba, Zvbb and Zvkned. It suits a core that charges a gather by vl and not by the size of
// its table. Below VLEN 256 the box does not fit.
//
// void snow3g_run_rows(rows *rows, size_t count);
//
// A word fills all four columns of a 128-bit group, which undoes ShiftRows. Every access is eight
// words long, and the surplus ones are overwritten later or never used.
#include "common/function.inc"
#include "snow_tables.h"
#include "vector_rows.h"

#define R1_AT       a0
#define STOP        a1
#define MUL_ALPHA   a2
#define DIV_ALPHA   a3
#define ENTRY       a4      // masks an entry's offset
#define REDUCTION   a5
#define BYTE_COUNT  a6

#define FSM         v1      // two values of R1, and then of R2
#define NEXT        v2
#define SWAPPED     v3
#define PICKED      v4
#define TERMS       v5      // the new cells
#define ENTRIES     v6
#define CELLS       v7
#define MIXED       v8      // a gather from eight registers writes this, and reads R2
#define ZEROS       v9
#define R2          v16     // one clock behind FSM
#define FIRST_S5    v17     // gather indices into the cells from s2 on
#define SECOND_S5   v18
#define S2          v19
#define SQ_REGISTERS v24

.macro words
    vsetivli    zero, 8, e32, m1, ta, mu
.endm

.macro at offset
    addi        t0, R1_AT, \offset
.endm

// Half of the LFSR's four clocks, in four parts.
.macro lfsr half, part
    .if \half == 0 && \part == 1
    vsrl.vi     ENTRIES, CELLS, 22
    .elseif \half == 0 && \part == 2
    vsll.vi     TERMS, CELLS, 8
    .elseif \half == 1 && \part == 1
    vxor.vv     TERMS, TERMS, ENTRIES
    vsll.vi     ENTRIES, CELLS, 2
    .elseif \half == 1 && \part == 2
    vsrl.vi     CELLS, CELLS, 8
    .elseif \part == 3
    vand.vx     ENTRIES, ENTRIES, ENTRY
    .elseif \half == 0
    vxor.vv     TERMS, TERMS, S2
    vluxei32.v  ENTRIES, (MUL_ALPHA), ENTRIES
    .else
    vxor.vv     TERMS, TERMS, CELLS
    vluxei32.v  ENTRIES, (DIV_ALPHA), ENTRIES
    .endif
.endm

.macro pass half, s5_indices
    vaesem.vv   FSM, ZEROS
    lfsr        \half, 1
    vslideup.vi R2, FSM, 4
    lfsr        \half, 2
    vsetvli     zero, BYTE_COUNT, e8, m8, tu, ma
    vrgather.vv MIXED, SQ_REGISTERS, R2
    words
    lfsr        \half, 3
    vslidedown.vi PICKED, FSM, 3
    at          (R2_ROW + 4 + 8 * \half)
    vror.vi     NEXT, MIXED, 8
    vrgather.vv SWAPPED, S2, \s5_indices
    vse32.v     PICKED, (t0)
    vxor.vv     MIXED, MIXED, NEXT
    .if \half == 0
    at          (CELL_ROW + 4 * 11)
    vle32.v     CELLS, (t0)
    .endif
    lfsr        \half, 4
    vxor.vv     NEXT, NEXT, SWAPPED
    vror.vi     SWAPPED, MIXED, 16
    vsetvli     zero, BYTE_COUNT, e8, m1, ta, mu
    vmsle.vi    v0, MIXED, -1
    vadd.vv     MIXED, MIXED, MIXED
    vxor.vv     NEXT, NEXT, SWAPPED
    vxor.vx     MIXED, MIXED, REDUCTION, v0.t
    words
    vslidedown.vi R2, FSM, 4
    vxor.vv     MIXED, MIXED, NEXT
    at          (R1_ROW + 8 + 8 * \half)
    .if \half == 1
    vxor.vv     TERMS, TERMS, ENTRIES
    .endif
    vadd.vv     FSM, FSM, MIXED
    .if \half == 1
    addi        t1, R1_AT, CELL_ROW + 4 * 16
    vse32.v     TERMS, (t1)
    addi        R1_AT, R1_AT, 16
    load_cells
    .endif
    vslidedown.vi PICKED, FSM, 3
    vse32.v     PICKED, (t0)
.endm

.macro load_cells
    addi        t1, R1_AT, CELL_ROW
    vle32.v     CELLS, (t1)
    addi        t1, t1, 8
    vle32.v     S2, (t1)
.endm

FUNCTION snow3g_run_rows
    csrr        t0, vlenb
    li          BYTE_COUNT, 32
    bgeu        t0, BYTE_COUNT, 1f
    tail        snow3g_run_in_turn
1:  li          t0, 256
    vsetvli     zero, t0, e8, m8, ta, ma
    lla         t0, snow3g_sq_box
    vle8.v      SQ_REGISTERS, (t0)
    words
    vid.v       FIRST_S5
    lw          t1, R2_ROW(R1_AT)
    vle32.v     NEXT, (R1_AT)
    vsrl.vi     FIRST_S5, FIRST_S5, 2
    sh2add      STOP, STOP, R1_AT
    vmv.v.i     ZEROS, 0
    lla         MUL_ALPHA, snow3g_tables + 8192
    vmv.v.x     R2, t1
    addi        DIV_ALPHA, MUL_ALPHA, 1024
    vrgather.vv FSM, NEXT, FIRST_S5
    li          ENTRY, 0x3FC
    vadd.vi     SECOND_S5, FIRST_S5, 6
    li          REDUCTION, SQ_REDUCTION
    vadd.vi     FIRST_S5, FIRST_S5, 4
    load_cells
2:  pass        0, FIRST_S5
    pass        1, SECOND_S5
    bltu        R1_AT, STOP, 2b
    ret
END snow3g_run_rows
