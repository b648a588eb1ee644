// SNOW-V with a stream in each 128-bit block of a register. Needs V and VLEN 256 or more.
//
// With TAPS_BY_GATHER an LFSR's taps are one gather from two registers, and otherwise two slides.
// The AES rounds work in place, so the FSM's registers come round after three steps, and the LFSRs'
// after two. The includer supplies two macros, and then uses define_functions:
//
//     load_round_constants
//     rounds slot, r1, r2     slots 1 to 9 replace both with their AES rounds
#include "lazy_vtype.inc"
#include "permutations.inc"
#include "side_by_side.h"

#define STATES      a0
#define STREAMS     a1
#define KEYSTREAM   a2
#define STEPS       a3
#define MUL_A       a4
#define MUL_B       a5
#define DIV_A       t1
#define DIV_B       t2

#define Z           v1
#define A_TERMS     v6
#define B_TERMS     v18
#define SIGMA       v7
#define ROW_OFFSETS v9      // of each word of a block of keystream
#define SUM         v17     // which the rounds may use from slot 2

// Each LFSR's low and high cells, and the indices or the mask of its taps.
#define EVEN        v2, v3, v10, v4, v5, v14
#define ODD         v3, v2, v12, v5, v4, v20
#define FSM_0       v21, v22, v23           // R1, R2, R3
#define FSM_1       v23, v21, v22
#define FSM_2       v22, v23, v21

.macro find_taps even, odd, tap
    vand.vi     A_TERMS, Z, 7
    .if TAPS_BY_GATHER
    vadd.vi     A_TERMS, A_TERMS, \tap
    vand.vi     \even, Z, -8
    vand.vi     B_TERMS, A_TERMS, 7
    vsrl.vi     A_TERMS, A_TERMS, 3
    vor.vv      \even, \even, B_TERMS
    vmacc.vx    \even, t0, A_TERMS
    vxor.vx     \odd, \even, t0
    .else
    vmsgt.vi    \even, A_TERMS, 7 - \tap
    vmsgt.vi    \odd, A_TERMS, 7 - \tap
    .endif
.endm

.macro load_constants
    slli        t0, STREAMS, 4
    set_counts  t0
    load_round_constants
    lla         t0, .Lsigma
    vle8.v      SIGMA, (t0)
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
    mv          t0, STATES
    bytes
    .irp register, \registers
    \instruction \register, (t0)
    addi        t0, t0, PART_BYTES
    .endr
.endm

.macro take_taps terms, table, low, high, taps, tap
    .if \tap == 8
    any_width
    vmv.v.v     \terms, \high
    .elseif TAPS_BY_GATHER
    cells_of_pair
    vrgather.vv \terms, \table, \taps
    .else
    cells
    vmmv.m      v0, \taps
    vslidedown.vi \terms, \low, \tap
    vslideup.vi \terms, \high, 8 - \tap, v0.t
    .endif
.endm

// Adds the high cells divided by x, in three parts.
.macro divide part, a_low, a_high, b_low, b_high
    .if SNOWV_DIVIDES
    cells
#ifdef __riscv_zvbb
    .if \part == 1
    vror.vi     A_TERMS, \a_high, 1
    vror.vi     B_TERMS, \b_high, 1
    .elseif \part == 2
    vmsle.vi    v0, A_TERMS, -1
    vxor.vv     \a_low, \a_low, A_TERMS
    vxor.vv     \b_low, \b_low, B_TERMS
    vxor.vx     \a_low, \a_low, DIV_A, v0.t
    vmsle.vi    v0, B_TERMS, -1
    .else
    vxor.vx     \b_low, \b_low, DIV_B, v0.t
    .endif
#else
    .if \part == 1
    vand.vi     A_TERMS, \a_high, 1
    vand.vi     B_TERMS, \b_high, 1
    vmul.vx     A_TERMS, A_TERMS, DIV_A
    vmul.vx     B_TERMS, B_TERMS, DIV_B
    .elseif \part == 2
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

// Afterwards R1 is in \r3, R2 in \r1 and R3 in \r2.
.macro step use_z, a_low, a_high, a_taps, b_low, b_high, b_taps, r1, r2, r3
    take_taps   A_TERMS, v2, \a_low, \a_high, \a_taps, SNOWV_TAP_A
    take_taps   B_TERMS, v4, \b_low, \b_high, \b_taps, SNOWV_TAP_B
    adders
    vadd.vv     Z, \r1, \b_high
    .if SNOWV_T2_CELL
    vxor.vv     SUM, \r3, \a_high
    .else
    vxor.vv     SUM, \r3, \a_low
    .endif
    vxor.vv     Z, Z, \r2
    vadd.vv     SUM, SUM, \r2
    rounds      1, \r1, \r2
    bytes
    vrgather.vv \r3, SUM, SIGMA
    cells
    vxor.vv     B_TERMS, B_TERMS, \a_low
    vmsle.vi    v0, \a_low, -1
    vadd.vv     \a_low, \a_low, \a_low
    vxor.vv     A_TERMS, A_TERMS, \b_low
    rounds      2, \r1, \r2
    cells
    vxor.vx     \a_low, \a_low, MUL_A, v0.t
    vmsle.vi    v0, \b_low, -1
    vadd.vv     \b_low, \b_low, \b_low
    rounds      3, \r1, \r2
    any_width
    vxor.vv     \a_low, \a_low, A_TERMS
    cells
    vxor.vx     \b_low, \b_low, MUL_B, v0.t
    rounds      4, \r1, \r2
    \use_z      \a_low
    any_width
    vxor.vv     \b_low, \b_low, B_TERMS
    rounds      5, \r1, \r2
    divide      1, \a_low, \a_high, \b_low, \b_high
    rounds      6, \r1, \r2
    rounds      7, \r1, \r2
    divide      2, \a_low, \a_high, \b_low, \b_high
    rounds      8, \r1, \r2
    divide      3, \a_low, \a_high, \b_low, \b_high
    rounds      9, \r1, \r2
.endm

.macro feed_back a_low
    any_width
    vxor.vv     \a_low, \a_low, Z
.endm

.macro store_z a_low
    words
    vsuxei32.v  Z, (KEYSTREAM), ROW_OFFSETS
    addi        KEYSTREAM, KEYSTREAM, 16
    addi        STEPS, STEPS, -1
.endm

.macro add_key r1, part
    bytes
    addi        t0, STATES, \part * PART_BYTES
    vle8.v      Z, (t0)
    vxor.vv     \r1, \r1, Z
.endm

.macro keystream_step names:vararg
    step        store_z, \names
    beqz        STEPS, .Lended
.endm

.macro define_functions
// void snowv_start_together(stream_states *states, size_t streams);
FUNCTION snowv_start_together
    load_constants
    move_parts  vle8.v, v2, v3, v4, v5
    .irp r, FSM_0
    vmv.v.i     \r, 0
    .endr
    li          STEPS, 3
    forget_vtype
1:  step        feed_back, EVEN, FSM_0
    step        feed_back, ODD, FSM_1
    step        feed_back, EVEN, FSM_2
    addi        STEPS, STEPS, -1
    bnez        STEPS, 2f
    add_key     v21, 1
    forget_vtype
2:  step        feed_back, ODD, FSM_0
    beqz        STEPS, 3f
    step        feed_back, EVEN, FSM_1
    step        feed_back, ODD, FSM_2
    j           1b
    forget_vtype
3:  add_key     v23, 3
    move_parts  vse8.v, v2, v3, v4, v5, FSM_1
    ret
END snowv_start_together

// void snowv_keystream_together(stream_states *states, size_t streams, uint8_t rows[][ROW_BYTES],
//                               size_t steps);
FUNCTION snowv_keystream_together
    load_constants
    move_parts  vle8.v, v2, v3, v4, v5, FSM_0
    words
    vid.v       Z
    li          t0, ROW_BYTES - 16
    vsrl.vi     A_TERMS, Z, 2
    vsll.vi     ROW_OFFSETS, Z, 2
    vmacc.vx    ROW_OFFSETS, t0, A_TERMS
    forget_vtype
1:  keystream_step EVEN, FSM_0
    keystream_step ODD, FSM_1
    keystream_step EVEN, FSM_2
    keystream_step ODD, FSM_0
    keystream_step EVEN, FSM_1
    step        store_z, ODD, FSM_2
    bnez        STEPS, 1b
    move_parts  vse8.v, v2, v3, v4, v5, FSM_0
.Lended:
    ret
END snowv_keystream_together

    .section .rodata
    .balign 64
.Lsigma:
    sigma_indices MAX_STREAMS
.endm
