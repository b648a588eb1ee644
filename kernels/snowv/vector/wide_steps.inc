// One stream of SNOW-V with both LFSRs in one register, and both AES rounds. Needs V and VLEN 256
// or more. Its gathers read two registers at once, unless the includer defines SPLIT_GATHERS for a
// core on which that costs more than two gathers do.
//
// `lo` is a0..a7 and b0..b7, and `hi` the other cells. `fsm` is R1 and R2, and `rounds` is R2 and
// R3. Each pair swaps names at each step. The includer supplies two macros, and then uses
// define_functions:
//
//     load_round_constants
//     rounds part, fsm, spare     parts 1 to 8 replace \fsm with its AES round. Part 1 must leave it
//                                 as it is, and only parts 6 and 7 may use v0
#include "lazy_vtype.inc"
#include "permutations.inc"

#define STATE       a0
#define Z           v1
#define SWAP        v9      // gather indices that exchange the halves
#define MODULI      v11
#define HALF_MODULI v13
#define NEXT_FSM    v14     // gather indices: sigma of the sum's high half, and the first round
#define TEXT        v17
#define TAPS        v18
#define HALVED      v19

// lo and hi; each with its halves exchanged; the indices of the tapped cells; and fsm and rounds,
// each with the register after it.
#define EVEN        v2, v3, v20, v21, v10, v4, v5, v6, v7
#define ODD         v3, v2, v21, v20, v12, v6, v7, v4, v5

.macro first_half tail=ta
    vsetivli    zero, 16, e8, m1, \tail, ma
    forget_vtype
.endm

// Some indices reach into a second register, and so depend on VLEN.
.macro load_constants
    li          t0, 32
    set_counts  t0
    load_round_constants
    lla         t0, .Lconstants
    cells
    .irp register, MODULI, HALF_MODULI, SWAP, v10, v12, NEXT_FSM, TAPS
    vle16.v     \register, (t0)
    addi        t0, t0, 32
    .endr
#ifdef SPLIT_GATHERS
    vrsub.vi    TAPS, v12, 0    // an index of all ones gives zero
    vadd.vi     v12, v12, -1
    vor.vv      v12, v12, v10
    vor.vv      v10, v10, TAPS
#else
    csrr        t0, vlenb
    srli        t1, t0, 1
    vmacc.vx    v10, t1, v12
    vmacc.vx    NEXT_FSM, t0, TAPS
    vxor.vx     v12, v10, t1
#endif
.endm

#ifdef SPLIT_GATHERS
.macro gather_taps lo, hi, tapped
    cells
    vrgather.vv TAPS, \lo, v10
    vrgather.vv HALVED, \hi, v12
.endm

.macro join_taps
    vxor.vv     TAPS, TAPS, HALVED
.endm

.macro start_next_fsm sum, rounds
    bytes
    vrgather.vv \rounds, \sum, NEXT_FSM
.endm

.macro next_fsm fsm, rounds
    bytes
    vslideup.vi \rounds, \fsm, 16
.endm
#else
.macro gather_taps lo, hi, tapped
    cells_of_pair
    vrgather.vv TAPS, v2, \tapped
.endm

.macro join_taps
.endm

.macro start_next_fsm sum, rounds
.endm

.macro next_fsm fsm, rounds
    bytes_of_pair
    vrgather.vv \rounds, \fsm, NEXT_FSM
.endm
#endif

.macro move_state instruction
    mv          t0, STATE
    cells
    .irp register, v2, v3, v4, v6
    \instruction \register, (t0)
    addi        t0, t0, 32
    .endr
.endm

.macro exchange_halves
    cells
    vrgather.vv v20, v2, SWAP
    vrgather.vv v21, v3, SWAP
.endm

// Sets Z, and runs the five parts of \use_z. It starts and ends with `cells`. Few vector
// instructions have more than one other after them, so that each cycle can issue one.
.macro step use_z, lo, hi, other_lo, other_hi, tapped, fsm, sum, rounds, spare
    vmsle.vi    v0, \lo, -1
    rounds      1, \fsm, \spare
    gather_taps \lo, \hi, \tapped
    adders
    .if SNOWV_T2_CELL
    vadd.vv     Z, \fsm, \other_hi
    vxor.vv     \sum, \rounds, \other_hi
    vxor.vv     Z, Z, \rounds
    vadd.vv     \sum, \sum, \fsm
    .else
    vxor.vv     \sum, \rounds, \other_lo
    vadd.vv     Z, \fsm, \other_hi
    vadd.vv     \sum, \sum, \fsm
    vxor.vv     Z, Z, \rounds
    .endif
    rounds      2, \fsm, \spare
    cells
    vadd.vv     \lo, \lo, \lo
    \use_z      1
    join_taps
    vxor.vv     TAPS, TAPS, \other_lo
    \use_z      2
    rounds      3, \fsm, \spare
    divide      1, \lo, \hi, \other_lo
    cells
    vxor.vv     \lo, \lo, MODULI, v0.t
    divide      2, \lo, \hi, \other_lo
    start_next_fsm \sum, \rounds
    rounds      4, \fsm, \spare
    \use_z      3
    divide      3, \lo, \hi, \other_lo
    \use_z      4
    any_width
    vxor.vv     \lo, \lo, TAPS
    \use_z      5
    rounds      5, \fsm, \spare
    rounds      6, \fsm, \spare
    rounds      7, \fsm, \spare
    divide      4, \lo, \hi, \other_lo
    rounds      8, \fsm, \spare
    finish_step \lo, \other_lo, \fsm, \rounds
.endm

// The gather whose source is ready first goes first.
.macro finish_step lo, other_lo, fsm, rounds
#ifdef __riscv_zvkned
    next_fsm    \fsm, \rounds
#endif
    cells
    vrgather.vv \other_lo, \lo, SWAP
#ifndef __riscv_zvkned
    next_fsm    \fsm, \rounds
    cells
#endif
.endm

// Adds the high cells divided by x, in four parts.
.macro divide part, lo, hi, spare
    .if SNOWV_DIVIDES && \part == 4
    any_width
    vxor.vv     \lo, \lo, HALVED
    .elseif SNOWV_DIVIDES
    cells
#ifdef __riscv_zvbb
    .if \part == 1
    vror.vi     HALVED, \hi, 1
    .elseif \part == 2
    vmsle.vi    v0, HALVED, -1
    .else
    vxor.vv     HALVED, HALVED, HALF_MODULI, v0.t
    .endif
#else
    .if \part == 1
    vand.vi     \spare, \hi, 1
    .elseif \part == 2
    vmul.vv     \spare, \spare, HALF_MODULI
    vsrl.vi     HALVED, \hi, 1
    .else
    vxor.vv     HALVED, HALVED, \spare
    .endif
#endif
    .endif
.endm

.macro feed_back part
    .if \part == 1
    addi        t1, t1, -1
    .elseif \part == 3
    first_half  tu
    vxor.vv     TAPS, TAPS, Z
    .endif
.endm

.macro add_key fsm, offset
    first_half  tu
    addi        t0, a1, \offset
    vle8.v      TEXT, (t0)
    vxor.vv     \fsm, \fsm, TEXT
    cells
.endm

#define IN          a1
#define OUT         a2
#define BYTES       a3
#define END_OF_BLOCKS a4
#define IN_TO_OUT   a5

// With vl counting a register's cells, an access to bytes moves one block, at any alignment.
.macro encrypt part
    .if \part == 1
    vle8.v      TEXT, (IN)
    .elseif \part == 2
    add         OUT, IN, IN_TO_OUT
    .elseif \part == 3
    any_width
    vxor.vv     Z, Z, TEXT
    .elseif \part == 4
    addi        IN, IN, 16
    .else
    cells
    vse8.v      Z, (OUT)
    .endif
.endm

.macro last_bytes lo, hi, other_lo, other_hi, tapped, fsm, sum, rounds, spare
    forget_vtype
    adders
    vadd.vv     Z, \fsm, \other_hi
    vsetvli     zero, BYTES, e8, m1, ta, ma
    vle8.v      TEXT, (IN)
    add         OUT, IN, IN_TO_OUT
    vxor.vv     Z, Z, \rounds
    vxor.vv     TEXT, TEXT, Z
    vse8.v      TEXT, (OUT)
    ret
.endm

// Cell i of each LFSR takes in cell i + tap. This is \part of that index, in lo and hi together.
.macro tapped part
    .irp lfsr, 0, 1
    .irp cell, 0, 1, 2, 3, 4, 5, 6, 7
    .set source, \cell + SNOWV_TAP_A * (1 - \lfsr) + SNOWV_TAP_B * \lfsr
    .ifc \part,register
    .half source / 8
    .else
    .half 8 * \lfsr + source % 8
    .endif
    .endr
    .endr
.endm

.macro define_functions
// void snowv_wide_start(snow_state *state, const uint8_t key[32], const uint8_t iv[16],
//     const uint16_t b_low[8]);
FUNCTION snowv_wide_start
    first_half
    vle8.v      v2, (a2)
    vle8.v      v5, (a3)
    load_constants
    bytes
    vle8.v      v3, (a1)
    vslideup.vi v2, v5, 16
    vmv.v.i     v4, 0
    vmv.v.i     v6, 0
    exchange_halves
    li          t1, 15          // steps before the key's first half is added
1:  step        feed_back, EVEN
    bnez        t1, 2f
    add_key     v6, 0
2:  step        feed_back, ODD
    bgez        t1, 1b
    add_key     v4, 16
    move_state  vse16.v
    ret
END snowv_wide_start

// void snowv_wide_xor(snow_state *state, const uint8_t *in, uint8_t *out, size_t bytes);
FUNCTION snowv_wide_xor
    load_constants
    move_state  vle16.v
    andi        END_OF_BLOCKS, BYTES, -16
    andi        BYTES, BYTES, 15
    sub         IN_TO_OUT, OUT, IN
    add         END_OF_BLOCKS, END_OF_BLOCKS, IN
    exchange_halves
    beq         IN, END_OF_BLOCKS, 2f
1:  step        encrypt, EVEN
    beq         IN, END_OF_BLOCKS, 3f
    step        encrypt, ODD
    bne         IN, END_OF_BLOCKS, 1b
2:  move_state  vse16.v
    last_bytes  EVEN
3:  last_bytes  ODD
END snowv_wide_xor

    .section .rodata
    .balign 32
.Lconstants:
    .fill 8, 2, SNOWV_MODULUS_A & 0xFFFF
    .fill 8, 2, SNOWV_MODULUS_B & 0xFFFF
    .fill 8, 2, (SNOWV_MODULUS_A >> 1) ^ ROTATED_BIT
    .fill 8, 2, (SNOWV_MODULUS_B >> 1) ^ ROTATED_BIT
    .half 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7
    tapped cell
    tapped register
    permutation (16 + i % 4 * 4 + i / 4)
    permutation i
    .fill 16, 1, 1
    .fill 16, 1, 0
.endm
