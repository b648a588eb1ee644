// SNOW 3G with a stream in each lane, and its S-boxes in registers. It suits a core that charges a
// gather by vl and not by the size of its table. Below VLEN 256 the boxes do not fit.
//
// A gather from eight registers takes its indices from v0 and writes v8, and keeps the rest of that
// group. The includer supplies load_constants and `clocks`, and then uses define_function.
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

#define SQ_REGISTERS v24

.macro words
    vsetvli     zero, LANES, e32, m2, ta, mu
.endm

.macro bytes
    vsetvli     zero, BYTE_COUNT, e8, m2, ta, mu
.endm

.macro load_box registers, box
    li          t0, 256
    vsetvli     zero, t0, e8, m8, ta, ma
    lla         t0, \box
    vle8.v      \registers, (t0)
.endm

.macro substitute box
    vsetvli     zero, BYTE_COUNT, e8, m8, tu, ma
    vrgather.vv v8, \box, v0
    words
.endm

// An alpha table's offsets come from one half of each cell, which halves the work. A segment load
// puts the low halves in one register and the high halves in the next, where the offsets then go.
.macro on_halves instruction, operands:vararg
    vsetvli     zero, LANES, e16, m1, ta, mu
    \instruction \operands
    words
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

.macro define_function
// void snow3g_clock_lanes(lane_states *states, size_t lanes, row *z, size_t count);
FUNCTION snow3g_clock_lanes
    csrr        t0, vlenb
    sltiu       t0, t0, 32
    beqz        t0, 1f
    tail        snow3g_clock_lanes_by_loads
1:  slli        BYTE_COUNT, LANES, 2
    ld          t0, RING_BYTES + 3 * ROW_BYTES(STATES)
    add         t1, t0, COUNT
    sd          t1, RING_BYTES + 3 * ROW_BYTES(STATES)
    slli        t0, t0, 6
    point_at    S0_AT, 0
    point_at    S2_AT, 2
    point_at    S5_AT, 5
    point_at    S11_AT, 11
    point_at    S15_AT, 15
    load_box    SQ_REGISTERS, snow3g_sq_box
    load_constants
    words
    lla         MUL_ALPHA, snow3g_tables + 8192
    addi        DIV_ALPHA, MUL_ALPHA, 1024
    li          ENTRY, 0x3FC
    beqz        Z, 2f
    clocks      0
2:  clocks      1
END snow3g_clock_lanes
.endm
