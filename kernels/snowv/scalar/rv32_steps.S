// SNOW-V's steps on a single-issue RV32 core, with AES on Zkne or on tables. Needs Zba and Zbb.
//
// The LFSRs take sixteen registers, so the FSM sits in the frame. That has two copies of it, of
// which a step reads one and writes the other. Byte stores apply sigma.
#define IN          a1
#define OUT         a2
#define EVEN        s0, s1, s2, s3, s4, s5, s6, s7      // two cells to each: a0 to a7, and b0 to b7
#define ODD         s8, s9, s10, s11, a4, a5, a6, a7
#define CELL_ONES   ra
#define MUL_A       t3
#define DIV_A       t4
#define MUL_B       t5
#define DIV_B       t6
#define SPARE       a0                  // or the tables' centre
#define W           t0
#define X           t1
#define Y           t2
#define Z           a3
#include "lfsrs.inc"

#define R1          0
#define R2          16
#define R3          32
#define FSM_BYTES   48
#define LFSRS       (2 * FSM_BYTES)     // in the state
#define STATE       LFSRS(sp)
#define STOP        (LFSRS + 4)(sp)
#define SAVED       (LFSRS + 12)
#define FRAME       (SAVED + SAVED_BYTES)

#ifdef __riscv_zkne
// Each row of a word goes to another column. The first word's parts are added to zero.
.macro add_parts word, sum0, sum1, sum2, sum3, column0, column1, column2, column3
    aes32esmi \column0, \sum0, \word, 0
    aes32esmi \column1, \sum1, \word, 1
    aes32esmi \column2, \sum2, \word, 2
    aes32esmi \column3, \sum3, \word, 3
.endm

// It borrows DIV_B.
.macro aes_round to, from
    lw      SPARE, \from(sp)
    lw      DIV_B, \from + 4(sp)
    add_parts SPARE, zero, zero, zero, zero, W, Z, Y, X
    lw      SPARE, \from + 8(sp)
    add_parts DIV_B, X, W, Z, Y, X, W, Z, Y
    lw      DIV_B, \from + 12(sp)
    add_parts SPARE, Y, X, W, Z, Y, X, W, Z
    add_parts DIV_B, Z, Y, X, W, Z, Y, X, W
    sw      Z, \to + 12(sp)
    sw      Y, \to + 8(sp)
    sw      X, \to + 4(sp)
    sw      W, \to(sp)
.endm
#else
.macro aes_round to, from
    .irp column, 0, 1, 2, 3
    .set    .Lrow, 0
    .irp index, W, X, Y, Z
    lbu     \index, \from + 4 * ((\column + .Lrow) % 4) + .Lrow(sp)
    .set    .Lrow, .Lrow + 1
    .endr
    .irp index, W, X, Y, Z
    sh2add  \index, \index, SPARE
    .endr
    lw      W, -2048(W)
    lw      X, -1024(X)
    lw      Y, 0(Y)
    lw      Z, 1024(Z)
    .irp part, X, Y, Z
    xor     W, W, \part
    .endr
    sw      W, \to + 4 * \column(sp)
    .endr
.endm
#endif

// \x += \y. Two cells take one addition, less the carry that crossed between them.
.macro add_words x, y
    .if SNOWV_ADDER_BITS == 32
    add     \x, \x, \y
    .else
    xor     Z, \x, \y
    add     \x, \x, \y
    xor     Z, Z, \x
    and     Z, Z, DIV_A
    sub     \x, \x, Z
    .endif
.endm

// Word \i of the next R1, before sigma.
.macro next_r1 i, low, high
    lw      W, now + R3 + 4 * \i(sp)
    lw      X, now + R2 + 4 * \i(sp)
    .if SNOWV_T2_CELL
    xor     W, W, \high
    .else
    xor     W, W, \low
    .endif
    add_words W, X
    sb      W, next + R1 + \i(sp)
    .irp row, 1, 2, 3
    srli    W, W, 8
    sb      W, next + R1 + 4 * \row + \i(sp)
    .endr
.endm

// Word \i of z goes into the new cells if \init, and else onto the text.
.macro keystream init, copy, i, new_a, t1
    lw      W, now + R1 + 4 * \i(sp)
    lw      X, now + R2 + 4 * \i(sp)
    .if !\init
    lw      Y, 16 * \copy + 4 * \i(IN)
    .endif
    add_words W, \t1
    xor     W, W, X
    .if \init
    xor     \new_a, \new_a, W
    .else
    xor     W, W, Y
    sw      W, 16 * \copy + 4 * \i(OUT)
    .endif
.endm

.macro step init, copy, a0, a1, a2, a3, b0, b1, b2, b3, a4, a5, a6, a7, b4, b5, b6, b7
    .set now, \copy * FSM_BYTES
    .set next, FSM_BYTES - now
    next_r1 0, \a0, \a4
    next_r1 1, \a1, \a5
    next_r1 2, \a2, \a6
    next_r1 3, \a3, \a7
    clock_word \a0, \a1, \a2, \a3, \a4, \b0, \b1, \b2, \b3, \b4
    clock_word \a1, \a2, \a3, \a4, \a5, \b1, \b2, \b3, \b4, \b5
    clock_word \a2, \a3, \a4, \a5, \a6, \b2, \b3, \b4, \b5, \b6
    clock_word \a3, \a4, \a5, \a6, \a7, \b3, \b4, \b5, \b6, \b7
    keystream \init, \copy, 0, \a0, \b4
    keystream \init, \copy, 1, \a1, \b5
    keystream \init, \copy, 2, \a2, \b6
    keystream \init, \copy, 3, \a3, \b7
    aes_round (next + R2), (now + R1)
    aes_round (next + R3), (now + R2)
#if defined __riscv_zkne && SNOWV_DIVIDES
    li      DIV_B, SNOWV_MODULUS_B >> 1
#endif
.endm

.macro add_key copy, at
    .irp offset, 0, 4, 8, 12
    lw      W, \copy * FSM_BYTES + R1 + \offset(sp)
    lw      X, \at + \offset(IN)
    xor     W, W, X
    sw      W, \copy * FSM_BYTES + R1 + \offset(sp)
    .endr
.endm

.macro move_state op, from, to
    .set    .Lat, LFSRS
    .irp register, EVEN, ODD
    \op     \register, .Lat(a0)
    .set    .Lat, .Lat + 4
    .endr
    .irp offset, 0, 8, 16, 24, 32, 40
    lw      W, \offset(\from)
    lw      X, \offset + 4(\from)
    sw      W, \offset(\to)
    sw      X, \offset + 4(\to)
    .endr
.endm

.macro enter
    addi    sp, sp, -FRAME
    move_saved sw, SAVED
    sw      a0, STATE
    move_state lw, a0, sp
    load_lfsr_constants
    .if SNOWV_ADDER_BITS == 16
    li      DIV_A, 1 << 16              // this variant does not divide
    .endif
#ifndef __riscv_zkne
    lla     SPARE, snowv_tables + 2048
#endif
.endm

.macro leave
    lw      a0, STATE
    move_state sw, sp, a0
    move_saved lw, SAVED
    addi    sp, sp, FRAME
    ret
.endm

#include "functions.inc"
