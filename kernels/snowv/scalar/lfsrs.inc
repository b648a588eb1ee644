// Clocks SNOW-V's LFSRs in scalar registers of either width, with two or four cells to each.
//
// The two LFSRs alternate, so that neither a multiply nor a second issue slot waits. The including
// file names the registers CELL_ONES, MUL_A, DIV_A, MUL_B and DIV_B, and four spare ones, W to Z.
#include "common/scalar.inc"
#include "snowv/variant.h"

#define CELLS   (REGISTER_BYTES / 2)
#define SHIFT_A (16 * (SNOWV_TAP_A % CELLS))
#define SHIFT_B (16 * (SNOWV_TAP_B % CELLS))

.macro load_lfsr_constants
    li      CELL_ONES, 0x0001000100010001 >> (64 - __riscv_xlen)
    li      MUL_A, SNOWV_MODULUS_A & 0xFFFF
    li      DIV_A, SNOWV_MODULUS_A >> 1
    li      MUL_B, SNOWV_MODULUS_B & 0xFFFF
    li      DIV_B, SNOWV_MODULUS_B >> 1
.endm

// Replaces a low word of each with new cells. The tap starts in `first`, and ends in `second`.
.macro new_words a, a_first, a_second, a_high, b, b_first, b_second, b_high
    srli W, \a, 15;                 srli Y, \b, 15
    and W, W, CELL_ONES;            and Y, Y, CELL_ONES
    mul W, W, MUL_A;                slli X, \a, 1       // what multiplication by x adds
    mul Y, Y, MUL_B;                slli Z, \b, 1
    andn X, X, CELL_ONES;           andn Z, Z, CELL_ONES
    xor X, X, \b;                   xor Z, Z, \a
    .if SNOWV_DIVIDES
    srli \a, \a_first, SHIFT_A;     srli \b, \b_first, SHIFT_B
    xor W, W, X;                    xor Y, Y, Z
    and X, \a_high, CELL_ONES;      and Z, \b_high, CELL_ONES
    xor W, W, \a;                   xor Y, Y, \b
    xor \a, \a_high, X;             mul X, X, DIV_A     // what division by x adds
    xor \b, \b_high, Z;             mul Z, Z, DIV_B
    srli \a, \a, 1;                 srli \b, \b, 1
    xor W, W, \a;                   xor Y, Y, \b
    slli \a, \a_second, __riscv_xlen - SHIFT_A
    slli \b, \b_second, __riscv_xlen - SHIFT_B
    xor W, W, X;                    xor Y, Y, Z
    xor \a, \a, W;                  xor \b, \b, Y
    .else
    srli \a, \a_first, SHIFT_A;     xor W, W, X
    slli X, \a_second, __riscv_xlen - SHIFT_A
    xor Y, Y, Z;                    xor \a, \a, W
    xor \b, \b_first, Y;            xor \a, \a, X
    .endif
.endm

// Takes a low word of each LFSR, and those that follow it as far as the same one of the high half.
#if __riscv_xlen == 32
.macro clock_word a0, a1, a2, a3, a4, b0, b1, b2, b3, b4
    .if SNOWV_DIVIDES
    new_words \a0, \a0, \a1, \a4, \b0, \b1, \b2, \b4
    .else
    new_words \a0, \a3, \a4, \a4, \b0, \b4, \b4, \b4
    .endif
.endm
#else
.macro clock_word a0, a1, a2, b0, b1, b2
    .if SNOWV_DIVIDES
    new_words \a0, \a0, \a1, \a2, \b0, \b0, \b1, \b2
    .else
    new_words \a0, \a1, \a2, \a2, \b0, \b2, \b2, \b2
    .endif
.endm
#endif
