// SNOW 3G's lanes with S1 as an AES round. Needs V, Zvbb and Zvkned.
#include "gather_lanes.inc"

#define R3          v6
#define F           v10
#define NEXT        v12     // the mix's
#define SWAPPED     v14
#define TIMES       v16     // MULalpha, and then the new cell
#define OVER        v18     // DIValpha
#define UNSHIFT     v20     // gather indices that undo ShiftRows
#define ZEROS       v22

.macro load_constants
    bytes
    vid.v       v2
    li          t0, 13
    vmul.vx     v4, v2, t0
    vand.vi     v2, v2, -16
    vand.vi     v4, v4, 15
    vmv.v.i     ZEROS, 0
    vor.vv      UNSHIFT, v2, v4
    li          t1, SQ_REDUCTION
.endm

.macro clock initial, earlier_r1, r1
    vle32.v     NEXT, (S0_AT)
    bytes
    vrgather.vv v0, \earlier_r1, UNSHIFT
    words
    vle32.v     SWAPPED, (S11_AT)
    advance     S11_AT
    vsrl.vi     TIMES, NEXT, 22
    vle32.v     \earlier_r1, (S5_AT)
    vaesem.vv   v0, ZEROS               // R2
    vle32.v     F, (S15_AT)
    vand.vx     TIMES, TIMES, ENTRY
    mv          S15_AT, S0_AT
    advance     S5_AT
    vxor.vv     \earlier_r1, \earlier_r1, R3
    vle32.v     R3, (S2_AT)
    vadd.vv     F, F, \r1
    vluxei32.v  TIMES, (MUL_ALPHA), TIMES
    vsll.vi     OVER, SWAPPED, 2
    advance     S2_AT
    substitute  SQ_REGISTERS
    vadd.vv     \earlier_r1, \earlier_r1, v0
    vand.vx     OVER, OVER, ENTRY
    vxor.vv     F, F, v0
    vsrl.vi     SWAPPED, SWAPPED, 8
    vsll.vi     v0, NEXT, 8
    .if \initial
    vxor.vv     R3, R3, F
    .else
    vxor.vv     F, F, NEXT
    .endif
    vluxei32.v  OVER, (DIV_ALPHA), OVER
    vxor.vv     SWAPPED, SWAPPED, v0
    vror.vi     NEXT, v8, 8
    vxor.vv     R3, R3, SWAPPED
    vxor.vv     v8, v8, NEXT
    vxor.vv     TIMES, TIMES, R3
    vror.vi     SWAPPED, v8, 16
    bytes
    vadd.vv     R3, v8, v8
    vmsle.vi    v0, v8, -1
    vxor.vv     NEXT, NEXT, SWAPPED
    vxor.vx     R3, R3, t1, v0.t
    words
    .if !\initial
    vse32.v     F, (Z)
    addi        Z, Z, ROW_BYTES
    .endif
    vxor.vv     TIMES, TIMES, OVER
    addi        COUNT, COUNT, -1
    vxor.vv     R3, R3, NEXT
    advance     S0_AT
    vse32.v     TIMES, (S15_AT)
.endm

// The two values of R1 swap names at each clock.
.macro clocks initial
    move_fsm    vle32.v, v2, v4, R3
.Lclocks\@:
    clock       \initial, v2, v4
    beqz        COUNT, .Lodd\@
    clock       \initial, v4, v2
    bnez        COUNT, .Lclocks\@
    move_fsm    vse32.v, v2, v4, R3
    ret
.Lodd\@:
    move_fsm    vse32.v, v4, v2, R3
    ret
.endm

define_function
