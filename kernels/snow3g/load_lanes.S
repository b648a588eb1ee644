// SNOW 3G with a stream in each lane, and its S-boxes in memory. With Zvkned, S1 is an AES round.
// It runs at any VLEN, and suits a core that charges a gather by the size of its table.
//
// The memory port sets the pace, so each look-up is followed by work that does not need it.
#include "vector_lanes.inc"

#define SQ_BOX_AT   a0      // STATES waits on the stack
#define AES_BOX_AT  t1

#define UNSHIFT     v1      // gather indices that undo ShiftRows
#define S0          v2
#define S2          v4
#define S5          v6
#define S11         v8
#define CELL        v10     // s15, and then the next one
#define R1          v12
#define R2          v14
#define R3          v16
#define F           v18
#define TIMES       v20     // MULalpha
#define OVER        v22     // DIValpha
#define FOR_R2      v24     // S1's bytes
#define FOR_R3      v26     // S2's
#define NEXT        v28     // the mix's
#define ZEROS       v30

.macro rotate to, from, bits
#ifdef __riscv_zvbb
    vror.vi     \to, \from, \bits
#else
    li          t0, 1 << (32 - \bits)
    vsrl.vi     \to, \from, \bits
    vmacc.vx    \to, t0, \from
#endif
.endm

.macro look_up to, box, from
    bytes
    vluxei8.v   \to, (\box), \from
    words
.endm

// A column mix, in two parts.
.macro start_mix result, boxed
    rotate      NEXT, \boxed, 8
    vxor.vv     \boxed, \boxed, NEXT
    rotate      \result, \boxed, 16
.endm

.macro finish_mix result, boxed, reduction
    li          t0, \reduction
    bytes
    vmsle.vi    v0, \boxed, -1
    vadd.vv     \boxed, \boxed, \boxed
    vxor.vv     \result, \result, NEXT
    vxor.vx     \boxed, \boxed, t0, v0.t
    words
    vxor.vv     \result, \result, \boxed
.endm

#ifdef __riscv_zvkned
.macro load_constants
    vsetvli     zero, BYTE_COUNT, e8, m2, ta, ma
    vmv.v.i     ZEROS, 0
    vsetvli     t0, zero, e8, m1, ta, ma
    unshift_indices UNSHIFT
.endm

// A gather's cost is quadratic, so each register goes alone.
.macro start_s1
    vsetvli     t0, zero, e8, m1, ta, ma
    vrgather.vv FOR_R2, R1, UNSHIFT
    vrgather.vv v25, v13, UNSHIFT       // their second registers
    words
.endm

.macro finish_s1
    vaesem.vv   FOR_R2, ZEROS
    vmv.v.v     R2, FOR_R2
.endm

.macro both_boxes
    look_up     FOR_R3, SQ_BOX_AT, R2
    start_s1
    sum_terms
.endm
#else
.macro load_constants
.endm

.macro start_s1
    look_up     FOR_R2, AES_BOX_AT, R1
.endm

.macro finish_s1
    start_mix   R2, FOR_R2
    finish_mix  R2, FOR_R2, AES_REDUCTION
.endm

.macro both_boxes
    start_s1
    sum_terms
    look_up     FOR_R3, SQ_BOX_AT, R2
.endm
#endif

// All that needs no look-up: F, the next R1, most of the next cell, and the alpha tables' offsets.
.macro sum_terms
    vadd.vv     F, CELL, R1
    vxor.vv     S5, S5, R3
    vsrl.vi     TIMES, S0, 22
    advance     S2_AT
    vsll.vi     OVER, S11, 2
    advance     S5_AT
    vxor.vv     F, F, R2
    advance     S11_AT
    vadd.vv     R1, S5, R2
    mv          S15_AT, S0_AT
    vsll.vi     CELL, S0, 8
    advance     S0_AT
    vsrl.vi     S11, S11, 8
    vxor.vv     CELL, CELL, S2
    vand.vx     TIMES, TIMES, ENTRY
    vxor.vv     CELL, CELL, S11
    vand.vx     OVER, OVER, ENTRY
.endm

.macro load_cells
    vle32.v     S0, (S0_AT)
    vle32.v     S5, (S5_AT)
    vle32.v     S11, (S11_AT)
    vle32.v     S2, (S2_AT)
.endm

.macro clocks initial
    addi        sp, sp, -16
    sd          STATES, (sp)
    move_fsm    vle32.v, R1, F, R3
    lla         SQ_BOX_AT, snow3g_sq_box
#ifndef __riscv_zvkned
    lla         AES_BOX_AT, snow3g_aes_box
#endif
    start_s1
    finish_s1
    vle32.v     CELL, (S15_AT)
    vmv.v.v     R1, F
    load_cells
.Lclock\@:
    addi        COUNT, COUNT, -1
    bnez        COUNT, .Lnot_last\@
    ld          t0, (sp)
    addi        t0, t0, RING_BYTES
    vse32.v     R1, (t0)                // the earlier R1, from then on
.Lnot_last\@:
    both_boxes
    finish_s1
    .if \initial
    vxor.vv     CELL, CELL, F
    .else
    vxor.vv     F, F, S0
    .endif
    vluxei32.v  TIMES, (MUL_ALPHA), TIMES
    start_mix   R3, FOR_R3
    vluxei32.v  OVER, (DIV_ALPHA), OVER
    finish_mix  R3, FOR_R3, SQ_REDUCTION
    vxor.vv     CELL, CELL, TIMES
    load_cells
    vxor.vv     CELL, CELL, OVER
    .if !\initial
    vse32.v     F, (Z)
    addi        Z, Z, ROW_BYTES
    .endif
    vse32.v     CELL, (S15_AT)
    bnez        COUNT, .Lclock\@
    ld          STATES, (sp)
    addi        sp, sp, 16
    addi        STATES, STATES, ROW_BYTES   // past the earlier R1
    move_fsm    vse32.v, R1, R3
    ret
.endm

FUNCTION snow3g_clock_lanes_by_loads
    .weak       snow3g_clock_lanes      // a kernel may have a faster one
snow3g_clock_lanes:
    run_clocks
END snow3g_clock_lanes_by_loads
