// SNOW-V's steps, with AES on four 1 KB tables and the LFSRs four cells to a register.
// Needs Zba and Zbb.
//
// The FSM sits in memory, where a byte load picks a table index and applies sigma and ShiftRows for
// nothing. A step has two equal strands of work: the AES rounds, which mostly load, and the rest,
// which mostly computes. `weave` alternates them, so that they share each cycle.
#include "common/scalar.inc"
#include "snowv/variant.h"

// The state: two copies of the FSM, of which a step reads one and writes the other, then the LFSRs.
#define SUM         0       // R1 is sigma of this
#define R2          16
#define R3          32
#define FSM_BYTES   48
#define LFSRS       (2 * FSM_BYTES)

#define STATE       a0
#define IN          a1
#define OUT         a2
#define STOP        (SAVED_BYTES)(sp)
#define FRAME       (SAVED_BYTES + 8)
// The LFSRs' halves swap roles at each step.
#define EVEN        s0, s1, s2, s3      // a0..a3, a4..a7, b0..b3, b4..b7
#define ODD         s4, s5, s6, s7
#define TABLES      s8
#define CELL_ONES   s9
#define CARRY       s10
#define HALVES      s11
#define ODD_BYTES   ra
#define MUL_A       t3
#define DIV_A       t4
#define MUL_B       t5
#define DIV_B       t6
#define SPARE       DIV_A               // in the variants that do not divide
#define V           a7
#define W           t0
#define X           t1
#define Y           t2

// Emits the next of the 128 instructions of both AES rounds: sixteen for each column.
.macro next_aes
    .set column, aes / 16 % 4
    .set phase, aes % 16
    .set row, 0
    .irp entry, a3, a4, a5, a6
    .if phase == row && aes < 64
    lbu     \entry, now + SUM + 4 * row + (column + row) % 4(STATE)
    .elseif phase == row
    lbu     \entry, now + R2 + row + (column + row) % 4 * 4(STATE)
    .elseif phase == 4 + row
    sh2add  \entry, \entry, TABLES
    .elseif phase == 8 + row
    lw      \entry, 1024 * (row - 2)(\entry)
    .elseif phase == 11 + row && row > 0
    xor     a3, a3, \entry
    .endif
    .set row, row + 1
    .endr
    .if phase == 15
    sw      a3, next + R2 + aes / 16 * 4(STATE)
    .endif
    .set aes, aes + 1
.endm

.macro weave op, operands:vararg
    .if aes < 128
    next_aes
    .endif
    \op     \operands
.endm

// \x += \y. Two 32-bit words take one addition, less the carry that crossed between them. Four cells
// are added without their top bits, which are then XORed in.
.macro add_words x, y, scratch
    weave   xor, \scratch, \x, \y
    .if SNOWV_ADDER_BITS == 32
    weave   add, \x, \x, \y
    weave   xor, \scratch, \scratch, \x
    weave   and, \scratch, \scratch, CARRY
    weave   sub, \x, \x, \scratch
    .else
    weave   andn, \x, \x, CARRY
    weave   andn, SPARE, \y, CARRY
    weave   add, \x, \x, SPARE
    weave   and, \scratch, \scratch, CARRY
    weave   xor, \x, \x, \scratch
    .endif
.endm

// Exchanges the bits of \low under the mask with those \shift places higher in \high.
.macro exchange high, low, shift, mask
    weave   srli, V, \high, \shift
    weave   xor, V, V, \low
    weave   and, V, V, \mask
    weave   xor, \low, \low, V
    weave   slli, V, V, \shift
    weave   xor, \high, \high, V
.endm

// Leaves SNOW-V's feedback for four cells, less the other LFSR's term, in Y ^ W.
.macro feedback low, following, high, tap, mul, div
    weave   srli, Y, \low, 15
    weave   and, Y, Y, CELL_ONES
    weave   and, W, \high, CELL_ONES
    weave   mul, Y, Y, \mul             // what multiplication by x adds
    weave   xor, V, \high, W
    weave   mul, W, W, \div             // what division by x adds
    weave   srli, V, V, 1
    weave   xor, Y, Y, V
    weave   slli, V, \low, 1
    weave   andn, V, V, CELL_ONES
    weave   xor, Y, Y, V
    weave   srli, V, \low, 16 * \tap
    weave   xor, Y, Y, V
    weave   slli, V, \following, 64 - 16 * \tap
    weave   xor, Y, Y, V
.endm

// The descendants' feedback: leaves \low times x in \result.
.macro times_x result, low, mul
    weave   srli, \result, \low, 15
    weave   and, \result, \result, CELL_ONES
    weave   mul, \result, \result, \mul
    weave   slli, V, \low, 1
    weave   andn, V, V, CELL_ONES
    weave   xor, \result, \result, V
.endm

// Replaces four low cells of each LFSR with new ones.
.macro clock_four a, a_following, a_high, b, b_following, b_high
    .if SNOWV_DIVIDES
    feedback \a, \a_following, \a_high, SNOWV_TAP_A, MUL_A, DIV_A
    weave   xor, X, Y, W
    feedback \b, \b_following, \b_high, SNOWV_TAP_B, MUL_B, DIV_B
    weave   xor, Y, Y, \a
    weave   xor, \a, X, \b
    weave   xor, \b, Y, W
    .else
    times_x X, \a, MUL_A
    times_x Y, \b, MUL_B
    weave   srli, V, \a_following, 16 * (SNOWV_TAP_A - 4)
    weave   xor, X, X, V
    weave   slli, V, \a_high, 16 * (8 - SNOWV_TAP_A)
    weave   xor, X, X, V
    weave   xor, Y, Y, \a
    weave   xor, \a, X, \b
    weave   xor, \b, Y, \b_high
    .endif
.endm

.macro add_t2 x, low, high
    .if SNOWV_T2_CELL
    weave   xor, \x, \x, \high
    .else
    weave   xor, \x, \x, \low
    .endif
.endm

// One step from copy \copy of the FSM. z goes into the new a cells if \init, and else onto the text.
.macro step init, copy, a0, a1, b0, b1, a2, a3, b2, b3
    .set aes, 0
    .set now, \copy * FSM_BYTES
    .set next, FSM_BYTES - now

    // AES runs ahead here and below, so that this strand's loads meet its arithmetic.
    .rept 4
    next_aes
    .endr
    // The next sum is R2 + (R3 ^ T2).
    weave   ld, X, now + R3(STATE)
    weave   ld, W, now + R2(STATE)
    weave   ld, Y, now + R3 + 8(STATE)
    add_t2  X, \a0, \a2
    add_words X, W, V
    weave   ld, W, now + R2 + 8(STATE)
    weave   sd, X, next + SUM(STATE)
    add_t2  Y, \a1, \a3
    add_words Y, W, V
    weave   sd, Y, next + SUM + 8(STATE)

    clock_four \a0, \a1, \a2, \b0, \b1, \b2
    clock_four \a1, \a2, \a3, \b1, \b2, \b3

    next_aes
    next_aes
    // z is (sigma(sum) + T1) ^ R2.
    weave   ld, X, now + SUM(STATE)
    weave   ld, Y, now + SUM + 8(STATE)
    weave   ld, W, now + R2(STATE)
    exchange X, Y, 16, HALVES
    exchange X, X, 24, ODD_BYTES
    exchange Y, Y, 24, ODD_BYTES
    add_words X, \b2, V
    weave   xor, X, X, W
    weave   ld, W, now + R2 + 8(STATE)
    add_words Y, \b3, V
    .if \init
    weave   xor, Y, Y, W
    weave   xor, \a0, \a0, X
    weave   xor, \a1, \a1, Y
    .else
    weave   ld, V, 16 * \copy(IN)
    weave   xor, Y, Y, W
    weave   ld, W, 16 * \copy + 8(IN)
    weave   xor, X, X, V
    weave   sd, X, 16 * \copy(OUT)
    weave   xor, Y, Y, W
    weave   sd, Y, 16 * \copy + 8(OUT)
    .endif
    .if aes < 128
    .rept 128 - aes
    next_aes
    .endr
    .endif
.endm

.macro move_lfsrs op
    .set at, LFSRS
    .irp register, EVEN, ODD
    \op     \register, at(STATE)
    .set at, at + 8
    .endr
.endm

.macro enter
    addi    sp, sp, -FRAME
    move_saved sd, 0
    move_lfsrs ld
    lla     TABLES, snowv_tables + 2048
    li      CELL_ONES, 0x0001000100010001
    .if SNOWV_ADDER_BITS == 32
    li      CARRY, 1 << 32
    .else
    slli    CARRY, CELL_ONES, 15
    .endif
    li      HALVES, 0x0000FFFF0000FFFF
    li      ODD_BYTES, 0xFF00FF00
    li      MUL_A, SNOWV_MODULUS_A & 0xFFFF
    li      DIV_A, SNOWV_MODULUS_A >> 1
    li      MUL_B, SNOWV_MODULUS_B & 0xFFFF
    li      DIV_B, SNOWV_MODULUS_B >> 1
.endm

.macro leave
    move_lfsrs sd
    move_saved ld, 0
    addi    sp, sp, FRAME
    ret
.endm

// XORs the two words at \at(a1) into the sum of copy \copy.
.macro add_key copy, at
    ld      X, \copy * FSM_BYTES + SUM(STATE)
    ld      V, \at(a1)
    ld      Y, \copy * FSM_BYTES + SUM + 8(STATE)
    ld      W, \at + 8(a1)
    xor     X, X, V
    sd      X, \copy * FSM_BYTES + SUM(STATE)
    xor     Y, Y, W
    sd      Y, \copy * FSM_BYTES + SUM + 8(STATE)
.endm

#include "functions.inc"
