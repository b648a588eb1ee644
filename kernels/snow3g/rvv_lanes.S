// SNOW 3G's lanes on plain RVV. Its two S-boxes take half the registers.
//
// A gather waits for every result in v0 to v15, and v8 to v15 then wait for it. So each look-up in
// an alpha table starts early enough to end before the next gather, and is used after that.
#include "gather_lanes.inc"

#define EARLIER_R1_AT STATES

#define CELL        v2      // the next one, which lacks ENTRIES
#define ENTRIES     v4      // of MULalpha, and then of DIValpha
#define OFFSETS     v5
#define TERM        v6
#define SPARE       v10
#define R1          v12
#define R3          v14
#define AES_REGISTERS v16

.macro load_constants
    load_box    AES_REGISTERS, snow3g_aes_box
.endm

// A rotation is a shift and then a multiply.
.macro start_rotation to, bits
    vsrl.vi     \to, v8, \bits
    li          t1, 1 << (32 - \bits)
.endm

.macro finish_rotation to
    vmacc.vx    \to, t1, v8
.endm

// Finishes a column mix. \next has each byte's neighbour, and v8 the XOR of the two. The macro
// \meanwhile may use v0.
.macro finish_mix result, reduction, next, swapped, meanwhile
    bytes
    vmsle.vi    v0, v8, -1
    words
    start_rotation \swapped, 16
    li          t0, \reduction
    bytes
    vxor.vx     \next, \next, t0, v0.t
    words
    finish_rotation \swapped
    \meanwhile
    bytes
    vadd.vv     v8, v8, v8
    words
    vxor.vv     \next, \next, \swapped
    vxor.vv     \result, \next, v8
.endm

// Replaces the earlier R1 in v0 with R2, and starts on the terms of s0 and s5.
.macro first_half
    substitute  AES_REGISTERS
    vle32.v     TERM, (S0_AT)
    vxor.vv     CELL, CELL, ENTRIES
    vlseg2e16.v ENTRIES, (S0_AT)
    start_rotation SPARE, 8
    vse32.v     CELL, (S15_AT)
    vsll.vi     CELL, TERM, 8
    vle32.v     TERM, (S5_AT)
    on_halves   vsrl.vi, OFFSETS, OFFSETS, 6
    finish_rotation SPARE
    on_halves   vand.vx, OFFSETS, OFFSETS, ENTRY
    vxor.vv     R3, R3, TERM
    vluxei16.v  ENTRIES, (MUL_ALPHA), OFFSETS
    advance     S5_AT
    vxor.vv     v8, v8, SPARE
    finish_mix  v0, AES_REDUCTION, SPARE, TERM
.endm

// Makes F and the next R1 and R3. R3's register holds z for a while.
.macro second_half initial
    substitute  SQ_REGISTERS
    vle32.v     TERM, (S11_AT)
    vxor.vv     CELL, CELL, ENTRIES
    vlseg2e16.v ENTRIES, (S11_AT)
    vsrl.vi     TERM, TERM, 8
    vle32.v     SPARE, (S15_AT)
    vxor.vv     CELL, CELL, TERM
    vle32.v     TERM, (S2_AT)
    on_halves   vsll.vi, OFFSETS, ENTRIES, 2
    vadd.vv     SPARE, SPARE, R1
    vse32.v     R1, (EARLIER_R1_AT)
    on_halves   vand.vx, OFFSETS, OFFSETS, ENTRY
    vadd.vv     R1, R3, v0
    .if !\initial
    vle32.v     R3, (S0_AT)
    .endif
    vxor.vv     CELL, CELL, TERM
    vluxei16.v  ENTRIES, (DIV_ALPHA), OFFSETS
    start_rotation TERM, 8
    mv          S15_AT, S0_AT
    vxor.vv     SPARE, SPARE, v0        // F
    advance     S0_AT
    finish_rotation TERM
    advance     S11_AT
    .if \initial
    vxor.vv     CELL, CELL, SPARE
    .else
    vxor.vv     R3, R3, SPARE
    .endif
    addi        COUNT, COUNT, -1
    vxor.vv     v8, v8, TERM
    advance     S2_AT
    finish_mix  R3, SQ_REDUCTION, TERM, SPARE, "when_port_is_free \initial"
.endm

.macro when_port_is_free initial
    vle32.v     v0, (EARLIER_R1_AT)
    .if !\initial
    vse32.v     R3, (Z)
    addi        Z, Z, ROW_BYTES
    .endif
.endm

.macro clocks initial
    move_fsm    vle32.v, v0, R1, R3
    vle32.v     CELL, (S15_AT)
    vmv.v.i     ENTRIES, 0
    addi        EARLIER_R1_AT, STATES, RING_BYTES
.Lclocks\@:
    first_half
    second_half \initial
    bnez        COUNT, .Lclocks\@
    vxor.vv     CELL, CELL, ENTRIES
    addi        STATES, EARLIER_R1_AT, -RING_BYTES
    move_fsm    vse32.v, v0, R1, R3
    vse32.v     CELL, (S15_AT)
    ret
.endm

define_function
