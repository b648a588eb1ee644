// SNOW-V's steps on RV64's scalar crypto, all in registers. Needs Zbb, Zbkx and Zkne.
//
// A line is a cycle of a dual-issue core.
#define IN          a1
#define OUT         a2
#define EVEN        s0, s1, s2, s3      // a0..a3, a4..a7, b0..b3, b4..b7
#define ODD         s4, s5, s6, s7
#define R1_LOW      s8
#define R1_HIGH     s9
#define R2_LOW      s10
#define R2_HIGH     s11
#define R3_LOW      a4
#define R3_HIGH     a5
#define CELL_ONES   a6
#define CARRY       a7
#define PICK_LOW    ra                  // sigma's byte indices
#define PICK_HIGH   a0
#define MUL_A       t3
#define DIV_A       t4
#define MUL_B       t5
#define DIV_B       t6
#define W           t0
#define X           t1
#define Y           t2
#define Z           a3
#include "lfsrs.inc"

#define LFSRS       96                  // in the state
#define STATE       SAVED_BYTES(sp)
#define STOP        (SAVED_BYTES + 8)(sp)
#define FRAME       (SAVED_BYTES + 24)

// W, X = the block \x0, \x1 plus the block \y0, \y1. Two 32-bit words take one addition, less the
// carry that crossed between them. Four cells are added without their top bits.
.macro add_blocks x0, x1, y0, y1
    xor Y, \x0, \y0;                xor Z, \x1, \y1
    .if SNOWV_ADDER_BITS == 32
    add W, \x0, \y0;                add X, \x1, \y1
    xor Y, Y, W;                    xor Z, Z, X
    and Y, Y, CARRY;                and Z, Z, CARRY
    sub W, W, Y;                    sub X, X, Z
    .else
    andn W, \x0, CARRY;             andn X, \x1, CARRY
    andn DIV_A, \y0, CARRY;         andn DIV_B, \y1, CARRY      // this variant does not divide
    add W, W, DIV_A;                add X, X, DIV_B
    and Y, Y, CARRY;                and Z, Z, CARRY
    xor W, W, Y;                    xor X, X, Z
    .endif
.endm

.macro step init, copy, a0, a1, b0, b1, a2, a3, b2, b3
    .if SNOWV_T2_CELL
    xor R3_LOW, R3_LOW, \a2;        xor R3_HIGH, R3_HIGH, \a3
    .else
    xor R3_LOW, R3_LOW, \a0;        xor R3_HIGH, R3_HIGH, \a1
    .endif
    clock_word \a0, \a1, \a2, \b0, \b1, \b2
    clock_word \a1, \a2, \a3, \b1, \b2, \b3

    add_blocks R1_LOW, R1_HIGH, \b2, \b3
    .if \init
    xor W, W, R2_LOW;               xor X, X, R2_HIGH
    xor \a0, \a0, W;                xor \a1, \a1, X
    .else
    ld Y, 16 * \copy(IN);           xor W, W, R2_LOW
    ld Z, 16 * \copy + 8(IN);       xor X, X, R2_HIGH
    xor W, W, Y
    sd W, 16 * \copy(OUT);          xor X, X, Z
    sd X, 16 * \copy + 8(OUT)
    .endif

    add_blocks R2_LOW, R2_HIGH, R3_LOW, R3_HIGH
    aes64esm R3_LOW, R2_LOW, R2_HIGH;   xperm8 Y, X, PICK_LOW
    aes64esm R3_HIGH, R2_HIGH, R2_LOW;  xperm8 Z, X, PICK_HIGH
    aes64esm R2_LOW, R1_LOW, R1_HIGH;   slli Y, Y, 16
    aes64esm R2_HIGH, R1_HIGH, R1_LOW;  slli Z, Z, 16
    xperm8 R1_LOW, W, PICK_LOW;         xperm8 R1_HIGH, W, PICK_HIGH
    or R1_LOW, R1_LOW, Y;               or R1_HIGH, R1_HIGH, Z
.endm

.macro add_key copy, at
    ld      W, \at(IN)
    ld      X, \at + 8(IN)
    xor     R1_LOW, R1_LOW, W
    xor     R1_HIGH, R1_HIGH, X
.endm

.macro move_words op, at, registers:vararg
    .set    .Lat, \at
    .irp register, \registers
    \op     \register, .Lat(a0)
    .set    .Lat, .Lat + 8
    .endr
.endm

.macro move_state op
    move_words \op, 0, R1_LOW, R1_HIGH, R2_LOW, R2_HIGH, R3_LOW, R3_HIGH
    move_words \op, LFSRS, EVEN, ODD
.endm

.macro enter
    addi    sp, sp, -FRAME
    move_saved sd, 0
    sd      a0, STATE
    move_state ld
    load_lfsr_constants
    .if SNOWV_ADDER_BITS == 32
    li      CARRY, 1 << 32
    .else
    slli    CARRY, CELL_ONES, 15
    .endif
    li      PICK_LOW, 0x0808050108080400    // an index of 8 picks zero
    li      PICK_HIGH, 0x0808070308080602
.endm

.macro leave
    ld      a0, STATE
    move_state sd
    move_saved ld, 0
    addi    sp, sp, FRAME
    ret
.endm

#include "functions.inc"
