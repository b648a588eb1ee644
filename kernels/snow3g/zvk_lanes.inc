// SNOW 3G's lanes with S1 as an AES round. Needs V, Zvbb and Zvkned.
//
// The round's ShiftRows must be undone first, and the includer says how: load_unshift sets UNSHIFT,
// and start_s1 and finish_s1 put S1 of their operand in v0. They may use F and v8.
#include "gather_lanes.inc"

#define R3          v6
#define CELL        v10     // the next one, which lacks OVER
#define TERM        v12
#define F           v14
#define TIMES       v16     // MULalpha
#define TIMES_AT    v17
#define OVER        v18     // DIValpha
#define OVER_AT     v19
#define UNSHIFT     v20     // gather indices
#define ZEROS       v22

.macro load_constants
    bytes
    vmv.v.i     ZEROS, 0
    load_unshift
    li          t1, SQ_REDUCTION
.endm

// The memory port is nearly as busy as the vector pipe, so its other accesses come just before each
// look-up.
.macro clock initial, earlier_r1, r1
    start_s1    \earlier_r1
    words
    vlseg2e16.v TIMES, (S0_AT)
    vle32.v     \earlier_r1, (S5_AT)
    vxor.vv     CELL, CELL, OVER
    vle32.v     TERM, (S0_AT)
    on_halves   vsrl.vi, TIMES_AT, TIMES_AT, 6
    finish_s1                           // R2
    vse32.v     CELL, (S15_AT)
    on_halves   vand.vx, TIMES_AT, TIMES_AT, ENTRY
    vxor.vv     \earlier_r1, \earlier_r1, R3
    vluxei16.v  TIMES, (MUL_ALPHA), TIMES_AT
    mv          S15_AT, S0_AT
    vadd.vv     F, CELL, \r1
    advance     S5_AT
    vsll.vi     CELL, TERM, 8
    advance     S0_AT
    substitute  SQ_REGISTERS
    vadd.vv     \earlier_r1, \earlier_r1, v0
    addi        COUNT, COUNT, -1
    vxor.vv     F, F, v0
    vror.vi     R3, v8, 8
    .if \initial
    vxor.vv     CELL, CELL, F
    .else
    vxor.vv     F, F, TERM
    .endif
    vlseg2e16.v OVER, (S11_AT)
    vxor.vv     v8, v8, R3
    vle32.v     TERM, (S11_AT)
    vxor.vv     CELL, CELL, TIMES
    .if !\initial
    vse32.v     F, (Z)
    .endif
    on_halves   vsll.vi, OVER_AT, OVER, 2
    vror.vi     F, v8, 16
    vle32.v     TIMES, (S2_AT)
    on_halves   vand.vx, OVER_AT, OVER_AT, ENTRY
    vsrl.vi     TERM, TERM, 8
    vluxei16.v  OVER, (DIV_ALPHA), OVER_AT
    bytes
    vmsle.vi    v0, v8, -1
    advance     S11_AT
    vadd.vv     v8, v8, v8
    advance     S2_AT
    vxor.vv     R3, R3, F
    .if !\initial
    addi        Z, Z, ROW_BYTES
    .endif
    vxor.vv     CELL, CELL, TERM
    vxor.vx     v8, v8, t1, v0.t
    vxor.vv     CELL, CELL, TIMES
    vxor.vv     R3, R3, v8
.endm

.macro leave earlier_r1, r1
    words
    move_fsm    vse32.v, \earlier_r1, \r1, R3
    vxor.vv     CELL, CELL, OVER
    vse32.v     CELL, (S15_AT)
    ret
.endm

// The two values of R1 swap names at each clock.
.macro clocks initial
    move_fsm    vle32.v, v2, v4, R3
    vle32.v     CELL, (S15_AT)
    vmv.v.i     OVER, 0
.Lclocks\@:
    clock       \initial, v2, v4
    beqz        COUNT, .Lodd\@
    clock       \initial, v4, v2
    bnez        COUNT, .Lclocks\@
    leave       v2, v4
.Lodd\@:
    leave       v4, v2
.endm
