// SNOW-V with a stream in each 128-bit block of a register. Needs V and VLEN 256 or more.
//
// With BY_SLIDES the LFSRs' taps and sigma are masked slides, and otherwise gathers. The AES rounds
// work in place, so the FSM's registers come round after three steps, and the LFSRs' after two. The
// includer supplies two macros, and then uses define_functions:
//
//     load_round_constants
//     rounds slot, r1, r2, next_t2    slots 1 to 9 replace both with their AES rounds. With Zvkned,
//                                     R3 is kept XORed with T2, which is its round's key
#include "lazy_vtype.inc"
#include "permutations.inc"
#include "side_by_side.h"

#define SET         a0
#define STREAMS     a1
#define POSITION    a2      // what is added to the addresses in TARGETS
#define ITERATIONS  a3
#define END_AT      a3
#define DOUBLEWORD_COUNT t6
#define MUL_A       a4
#define MUL_B       a5
#define DIV_A       t1
#define DIV_B       t2

#define Z           v1
#define A_TERMS     v6
#define B_TERMS     v18
#define TARGETS     v9      // the address of each half of each stream's block
#define TEXT        v17     // which the rounds may use from slot 4
#define SUM         v19     // and this from slot 2
#if BY_SLIDES
#define MOVING_DOWN v12     // masks of elements 1 and 3 of every eight, and of 4 and 6
#define MOVING_UP   v20
#else
#define SIGMA       v7
#endif

// Each LFSR's low and high cells, and the indices or the mask of its taps.
#define EVEN        v2, v3, v10, v4, v5, v14
#if BY_SLIDES
#define ODD         v3, v2, v10, v5, v4, v14
#else
#define ODD         v3, v2, v12, v5, v4, v20
#endif
#define FSM_0       v21, v22, v23           // R1, R2, R3
#define FSM_1       v23, v21, v22
#define FSM_2       v22, v23, v21
#define STATE       v2, v3, v4, v5, FSM_1   // between the loops

.macro find_taps even, odd, tap
    vand.vi     A_TERMS, Z, 7
    .if !BY_SLIDES
    vadd.vi     A_TERMS, A_TERMS, \tap
    vand.vi     \even, Z, -8
    vand.vi     B_TERMS, A_TERMS, 7
    vsrl.vi     A_TERMS, A_TERMS, 3
    vor.vv      \even, \even, B_TERMS
    vmacc.vx    \even, t0, A_TERMS
    vxor.vx     \odd, \even, t0
    .else
    vmsgt.vi    \even, A_TERMS, 7 - \tap
    .endif
.endm

.macro load_constants
    slli        t0, STREAMS, 4
    slli        DOUBLEWORD_COUNT, STREAMS, 1
    set_counts  t0
    load_round_constants
    .if BY_SLIDES
    li          t0, 0b01010000
    vmv.v.i     MOVING_DOWN, 0b00001010
    vmv.v.x     MOVING_UP, t0
    .else
    lla         t0, .Lsigma
    vle8.v      SIGMA, (t0)
    .endif
    cells
    vid.v       Z
    csrr        t0, vlenb
    srli        t0, t0, 1
    find_taps   v10, v12, SNOWV_TAP_A
    find_taps   v14, v20, SNOWV_TAP_B
    li          MUL_A, SNOWV_MODULUS_A
    li          MUL_B, SNOWV_MODULUS_B
    li          DIV_A, (SNOWV_MODULUS_A >> 1) ^ ROTATED_BIT
    li          DIV_B, (SNOWV_MODULUS_B >> 1) ^ ROTATED_BIT
.endm

.macro move_parts instruction, registers:vararg
    addi        t0, SET, SET_PARTS
    bytes
    .irp register, \registers
    \instruction \register, (t0)
    addi        t0, t0, PART_BYTES
    .endr
.endm

.macro take_taps use_z, a_low, a_high, a_taps, b_low, b_high, b_taps
    .if BY_SLIDES
    cells
    vmmv.m      v0, \a_taps
    \use_z      1
    vslidedown.vi A_TERMS, \a_low, SNOWV_TAP_A
    .if SNOWV_TAP_B != 8
    vslidedown.vi B_TERMS, \b_low, SNOWV_TAP_B
    .endif
    vslideup.vi A_TERMS, \a_high, 8 - SNOWV_TAP_A, v0.t
    .if SNOWV_TAP_B != 8
    vmmv.m      v0, \b_taps
    vslideup.vi B_TERMS, \b_high, 8 - SNOWV_TAP_B, v0.t
    .endif
    .else
    cells_of_pair
    vrgather.vv A_TERMS, v2, \a_taps
    \use_z      1
    .if SNOWV_TAP_B != 8
    vrgather.vv B_TERMS, v4, \b_taps
    .endif
    .endif
.endm

// Sets \r1 to sigma of SUM, in three parts. Sigma transposes a block. The slides exchange elements
// 1 and 3 of every eight with 4 and 6, first as bytes and then as cells.
.macro sigma part, r1
    .if !BY_SLIDES && \part == 1
    bytes
    vrgather.vv \r1, SUM, SIGMA
    .elseif BY_SLIDES && \part == 1
    bytes
    vmmv.m      v0, MOVING_DOWN
    vmv.v.v     \r1, SUM
    .elseif BY_SLIDES && \part == 2
    vslidedown.vi \r1, SUM, 3, v0.t
    vmmv.m      v0, MOVING_UP
    .elseif BY_SLIDES
    vslideup.vi \r1, SUM, 3, v0.t
    cells
    vmv.v.v     SUM, \r1
    vslideup.vi \r1, SUM, 3, v0.t
    vmmv.m      v0, MOVING_DOWN
    vslidedown.vi \r1, SUM, 3, v0.t
    .endif
.endm

// Adds the high cells divided by x, in four parts. B_TERMS is in use until the second.
.macro divide part, a_low, a_high, b_low, b_high
    .if SNOWV_DIVIDES
    cells
#ifdef __riscv_zvbb
    .if \part == 1
    vror.vi     A_TERMS, \a_high, 1
    .elseif \part == 2
    vmsle.vi    v0, A_TERMS, -1
    vror.vi     B_TERMS, \b_high, 1
    vxor.vv     \a_low, \a_low, A_TERMS
    .elseif \part == 3
    vxor.vv     \b_low, \b_low, B_TERMS
    vxor.vx     \a_low, \a_low, DIV_A, v0.t
    vmsle.vi    v0, B_TERMS, -1
    .else
    vxor.vx     \b_low, \b_low, DIV_B, v0.t
    .endif
#else
    .if \part == 1
    vand.vi     A_TERMS, \a_high, 1
    .elseif \part == 2
    vand.vi     B_TERMS, \b_high, 1
    vmul.vx     A_TERMS, A_TERMS, DIV_A
    vmul.vx     B_TERMS, B_TERMS, DIV_B
    .elseif \part == 3
    vxor.vv     \a_low, \a_low, A_TERMS
    vxor.vv     \b_low, \b_low, B_TERMS
    vsrl.vi     A_TERMS, \a_high, 1
    vsrl.vi     B_TERMS, \b_high, 1
    .else
    vxor.vv     \a_low, \a_low, A_TERMS
    vxor.vv     \b_low, \b_low, B_TERMS
    .endif
#endif
    .endif
.endm

// Afterwards R1 is in \r3, R2 in \r1 and R3 in \r2. It runs the six parts of \use_z.
.macro step use_z, a_low, a_high, a_taps, b_low, b_high, b_taps, r1, r2, r3
    take_taps   \use_z, \a_low, \a_high, \a_taps, \b_low, \b_high, \b_taps
    adders
#ifndef __riscv_zvkned
    with_t2     \a_low, \a_high, vxor.vv, \r3, \r3
#endif
    vadd.vv     Z, \r1, \b_high
    vadd.vv     SUM, \r3, \r2
    rounds      1, \r1, \r2
    \use_z      2
    sigma       1, \r3
    .if SNOWV_TAP_B == 8
    vxor.vv     B_TERMS, \b_high, \a_low
    .else
    vxor.vv     B_TERMS, B_TERMS, \a_low
    .endif
    sigma       2, \r3
    vxor.vv     A_TERMS, A_TERMS, \b_low
    sigma       3, \r3
    cells
    vmsle.vi    v0, \a_low, -1
    vadd.vv     \a_low, \a_low, \a_low
    vxor.vv     Z, Z, \r2
    rounds      2, \r1, \r2
    cells
    vxor.vx     \a_low, \a_low, MUL_A, v0.t
    vmsle.vi    v0, \b_low, -1
    \use_z      3
    vadd.vv     \b_low, \b_low, \b_low
    rounds      3, \r1, \r2
    any_width
    vxor.vv     \a_low, \a_low, A_TERMS
    \use_z      4
    cells
    vxor.vx     \b_low, \b_low, MUL_B, v0.t
    \use_z      5
    rounds      4, \r1, \r2
    rounds      5, \r1, \r2
    divide      1, \a_low, \a_high, \b_low, \b_high
    any_width
    vxor.vv     \b_low, \b_low, B_TERMS
    \use_z      6
    divide      2, \a_low, \a_high, \b_low, \b_high
    rounds      6, \r1, \r2
    rounds      7, \r1, \r2
    divide      3, \a_low, \a_high, \b_low, \b_high
    with_t2     \a_high, \a_low, rounds, 8, \r1, \r2
    divide      4, \a_low, \a_high, \b_low, \b_high
    rounds      9, \r1, \r2
.endm

.macro doublewords
    select_vtype 7, DOUBLEWORD_COUNT, e64, m1, ta, mu
.endm

.macro feed_back part
    .if \part == 3
    vxor.vv     A_TERMS, A_TERMS, Z
    .endif
.endm

.macro store_z part
    .if \part == 4
    doublewords
    vsuxei64.v  Z, (POSITION), TARGETS
    .elseif \part == 5
    addi        POSITION, POSITION, 16
    .endif
.endm

.macro store_z_or_end part
    store_z     \part
    .if \part == 6
    bgeu        POSITION, END_AT, .Lended
    .endif
.endm

// No register is left to keep the inputs' addresses.
.macro encrypt part
    .if \part == 1
    vl1re64.v   TEXT, (SET)
    .elseif \part == 2
    doublewords
    vluxei64.v  TEXT, (POSITION), TEXT
    .elseif \part == 3
    vxor.vv     Z, Z, TEXT
    .endif
    store_z     \part
.endm

// From the names in STATE, and back to them.
.macro six_steps use_z, last_use
    step        \use_z, EVEN, FSM_1
    step        \use_z, ODD, FSM_2
    step        \use_z, EVEN, FSM_0
    step        \use_z, ODD, FSM_1
    step        \use_z, EVEN, FSM_2
    step        \last_use, ODD, FSM_0
.endm

// Moves each register's value to the one before it, and the first's to the last.
.macro rotate first, others:vararg
    vmv.v.v     Z, \first
    shift_down  \first, \others, Z
.endm

.macro shift_down to, from, others:vararg
    vmv.v.v     \to, \from
    .ifnb \others
    shift_down  \from, \others
    .endif
.endm

// Points at the set's rows, from \offset on.
.macro aim_at_rows offset, count
    doublewords
    vid.v       Z
    li          t0, ROW_BYTES - 16
    vsrl.vi     A_TERMS, Z, 1
    vsll.vi     TARGETS, Z, 3
    addi        POSITION, SET, SET_ROWS + \offset
    add         END_AT, POSITION, \count
    vmacc.vx    TARGETS, t0, A_TERMS
    forget_vtype
.endm

.macro add_key r1, part
    bytes
    addi        t0, SET, SET_PARTS + \part * PART_BYTES
    vle8.v      Z, (t0)
    vxor.vv     \r1, \r1, Z
.endm

.macro define_functions
// void snowv_start_together(stream_set *set, size_t streams);
FUNCTION snowv_start_together
    load_constants
    move_parts  vle8.v, v2, v3, v4, v5
    .irp r, FSM_0
    vmv.v.i     \r, 0
    .endr
#ifdef __riscv_zvkned
    with_t2     v2, v3, vmv.v.v, v23
#endif
    li          ITERATIONS, 3
    forget_vtype
1:  step        feed_back, EVEN, FSM_0
    step        feed_back, ODD, FSM_1
    step        feed_back, EVEN, FSM_2
    addi        ITERATIONS, ITERATIONS, -1
    bnez        ITERATIONS, 2f
    add_key     v21, 1
    forget_vtype
2:  step        feed_back, ODD, FSM_0
    beqz        ITERATIONS, 3f
    step        feed_back, EVEN, FSM_1
    step        feed_back, ODD, FSM_2
    j           1b
    forget_vtype
3:  add_key     v23, 3

    ld          END_AT, SET_SECRET_BYTES(SET)
    beqz        END_AT, 2f
    aim_at_rows 0, END_AT
1:  step        store_z, EVEN, FSM_1
    any_width
    rotate      v2, v3
    rotate      v4, v5
    rotate      v23, v22, v21
    bne         POSITION, END_AT, 1b

2:  ld          END_AT, SET_DIRECT_BYTES(SET)
    beqz        END_AT, .Lrows
    addi        t0, SET, SET_OUT
    vl1re64.v   TARGETS, (t0)
    li          POSITION, 0
    forget_vtype
1:  six_steps   encrypt, encrypt
    bne         POSITION, END_AT, 1b

.Lrows:
    ld          END_AT, SET_ROW_BYTES(SET)
    beqz        END_AT, .Lended
    forget_vtype
    aim_at_rows SECRET_BYTES, END_AT
1:  six_steps   store_z_or_end, store_z
    bltu        POSITION, END_AT, 1b
    move_parts  vse8.v, STATE
.Lended:
    ret
END snowv_start_together

// void snowv_continue_together(stream_set *set, size_t streams);
FUNCTION snowv_continue_together
    load_constants
    move_parts  vle8.v, STATE
    jump        .Lrows, t0
END snowv_continue_together

    .if !BY_SLIDES
    .section .rodata
    .balign 64
.Lsigma:
    sigma_indices MAX_STREAMS
    .endif
.endm
