// SNOW 3G's lanes on plain RVV. Its two S-boxes take half the registers.
#include "gather_lanes.inc"

#define AES_REGISTERS v16
#define NEXT        v10     // the mix's
#define SWAPPED     v12
#define ENTRIES     v14     // of MULalpha, and then of DIValpha

.macro load_constants
    load_box    AES_REGISTERS, snow3g_aes_box
.endm

// Mixes the columns of v8, but for a last XOR of v8 and NEXT. A rotation is a shift and a multiply.
// Each of the macros \first to \third fills a wait.
.macro mix reduction, first, second, third
    vsrl.vi     NEXT, v8, 8
    li          t0, 1 << 24
    \first
    vmacc.vx    NEXT, t0, v8
    \second
    vxor.vv     v8, v8, NEXT
    li          t0, 1 << 16
    \third
    vsrl.vi     SWAPPED, v8, 16
    bytes
    vmsle.vi    v0, v8, -1
    words
    vmacc.vx    SWAPPED, t0, v8
    bytes
    vadd.vv     v8, v8, v8
    li          t0, \reduction
    vxor.vv     NEXT, NEXT, SWAPPED
    vxor.vx     v8, v8, t0, v0.t
    words
.endm

.macro mask_offsets
    vand.vx     ENTRIES, ENTRIES, ENTRY
.endm

.macro load_mul_alpha
    vluxei32.v  ENTRIES, (MUL_ALPHA), ENTRIES
.endm

.macro load_div_alpha
    vluxei32.v  ENTRIES, (DIV_ALPHA), ENTRIES
.endm

.macro add_swapped
    vxor.vv     R3, R3, SWAPPED
.endm

.macro add_s0
    vxor.vv     SWAPPED, SWAPPED, v0
.endm

// R3's register gathers the new cell, once its value has been used.
.macro clock initial, earlier_r1, r1
    vle32.v     ENTRIES, (S0_AT)
    vmv.v.v     v0, \earlier_r1
    vle32.v     \earlier_r1, (S5_AT)
    advance     S5_AT
    vsll.vi     SWAPPED, ENTRIES, 8
    vsrl.vi     ENTRIES, ENTRIES, 22
    vxor.vv     \earlier_r1, \earlier_r1, R3
    substitute  AES_REGISTERS
    vle32.v     R3, (S2_AT)
    advance     S2_AT
    mix         AES_REDUCTION, mask_offsets, add_swapped, load_mul_alpha
    vxor.vv     R3, R3, ENTRIES
    vle32.v     ENTRIES, (S11_AT)
    vxor.vv     v0, v8, NEXT            // R2
    vle32.v     NEXT, (S15_AT)
    mv          S15_AT, S0_AT
    advance     S11_AT
    vsrl.vi     SWAPPED, ENTRIES, 8
    vadd.vv     NEXT, NEXT, \r1
    vsll.vi     ENTRIES, ENTRIES, 2
    vxor.vv     R3, R3, SWAPPED
    substitute  SQ_REGISTERS
    vadd.vv     \earlier_r1, \earlier_r1, v0
    vxor.vv     SWAPPED, NEXT, v0       // F
    .if \initial
    mix         SQ_REDUCTION, mask_offsets, add_swapped, load_div_alpha
    .else
    vle32.v     v0, (S0_AT)
    mix         SQ_REDUCTION, mask_offsets, add_s0, store_z
    .endif
    advance     S0_AT
    addi        COUNT, COUNT, -1
    vxor.vv     ENTRIES, ENTRIES, R3
    vxor.vv     R3, v8, NEXT
    vse32.v     ENTRIES, (S15_AT)
.endm

.macro store_z
    vse32.v     SWAPPED, (Z)
    addi        Z, Z, ROW_BYTES
    load_div_alpha
.endm

define_function
