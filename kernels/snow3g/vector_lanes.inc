// What the kernels behind snow3g_clock_lanes share.
//
// void snow3g_clock_lanes(lane_states *states, size_t lanes, row *z, size_t count);
#include "common/function.inc"
#include "snow_tables.h"
#include "vector_lanes.h"

#define STATES      a0
#define LANES       a1
#define Z           a2
#define COUNT       a3
#define BYTE_COUNT  a4
#define MUL_ALPHA   a5
#define DIV_ALPHA   a6
#define ENTRY       a7      // masks an entry's offset
#define S0_AT       t2      // these go round the ring
#define S2_AT       t3
#define S5_AT       t4
#define S11_AT      t5
#define S15_AT      t6

.macro words
    vsetvli     zero, LANES, e32, m2, ta, mu
.endm

.macro bytes
    vsetvli     zero, BYTE_COUNT, e8, m2, ta, mu
.endm

.macro advance pointer
    addi        \pointer, \pointer, ROW_BYTES
    andi        \pointer, \pointer, ~RING_BYTES
.endm

// Loads or stores these registers, at the FSM's rows.
.macro move_fsm instruction, registers:vararg
    addi        t0, STATES, RING_BYTES
    .irp register, \registers
    \instruction \register, (t0)
    addi        t0, t0, ROW_BYTES
    .endr
.endm

.macro point_at pointer, cell
    addi        \pointer, t0, \cell * ROW_BYTES
    andi        \pointer, \pointer, RING_BYTES - 1
    add         \pointer, \pointer, STATES
.endm

// The body of the function. It uses the includer's macros load_constants and `clocks`.
.macro run_clocks
    slli        BYTE_COUNT, LANES, 2
    ld          t0, RING_BYTES + 3 * ROW_BYTES(STATES)
    add         t1, t0, COUNT
    sd          t1, RING_BYTES + 3 * ROW_BYTES(STATES)
    slli        t0, t0, 6
    point_at    S0_AT, 0
    point_at    S2_AT, 2
    point_at    S5_AT, 5
    point_at    S11_AT, 11
    point_at    S15_AT, 15
    load_constants
    words
    lla         MUL_ALPHA, snow3g_tables + 8192
    addi        DIV_ALPHA, MUL_ALPHA, 1024
    li          ENTRY, 0x3FC
    beqz        Z, 2f
    clocks      0
2:  clocks      1
.endm

// Sets \indices to undo ShiftRows: byte i of each group comes from byte 13i. Needs SEW 8.
.macro unshift_indices indices
    vid.v       v2
    li          t0, 13
    vmul.vx     v4, v2, t0
    vand.vi     v2, v2, -16
    vand.vi     v4, v4, 15
    vor.vv      \indices, v2, v4
.endm
