// SNOW 3G on Xsnow3g, eight clocks at once. Needs V, Zbb, Zvbb and Xsnow3g.
//
// A stream is three groups: `lo` is the cells s0..s7, `hi` is s8..s15, and `fsm` is R1, R2 and R3.
// Eight clocks give a chunk of 32 bytes. The macros take 32 in CHUNK.
#pragma once

#include "common/group_width.inc"

#define CHUNK           t6

// Constants for loading a key and an IV.
#define TWICE_REVERSED  v22
#define INVERTED        v24
#define COUNT_CELLS     v26
#define FRESH_CELLS     v28
#define DIRECTION_CELLS v30

    .section .rodata.snow3g_loading, "a"
    .balign 32
.Lloading_constants:
    .rept 2                             // reversing the key's bytes gives k0 to k3
    .byte 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    .endr
    .word -1, -1, -1, -1, 0, 0, 0, 0
    .word 0, 1, 0, 0, 1, 0, 0, 0        // s9 and s12
    .word 0, 0, 1, 0, 0, 0, 0, 1        // s10 and s15
    .word 0, 0, 0, 0, 1 << 16, 0, 0, 1    // s12 and s15

.macro load_constants
    lla         t0, .Lloading_constants
    li          CHUNK, CHUNK_BYTES
    bytes       CHUNK
    move_groups vle8.v, TWICE_REVERSED, INVERTED, COUNT_CELLS, FRESH_CELLS, DIRECTION_CELLS
.endm

// The word of UEA2's IV that stands where UIA2's has FRESH. It replaces \bearer.
.macro uea2_fresh bearer, direction
    slli        t0, \direction, 31
    slli        \bearer, \bearer, 27
    srliw       t0, t0, 5
    or          \bearer, \bearer, t0
.endm

// The X60 runs moves in the pipe that our instructions need, but sums in another.
.macro copy to, from
    vadd.vi     \to, \from, 0
.endm

// Loading takes three steps, so that several streams can share their waits. Before the first, \fsm
// holds the key gathered by TWICE_REVERSED.
.macro place_key lo, hi, fsm, count
    vmul.vx     \hi, COUNT_CELLS, \count
    vxor.vv     \lo, \fsm, INVERTED
    vandn.vv    \fsm, \fsm, INVERTED
.endm

.macro place_fresh hi, fresh
    vmacc.vx    \hi, \fresh, FRESH_CELLS
.endm

.macro place_iv lo, hi
    vxor.vv     \hi, \hi, \lo
.endm

// UIA2's direction flips bit 15 of FRESH, which adds or takes away 2^15. Either, times 2^16, flips
// bit 31 of the count as it should. So one product does both. In PDCP, that bit of FRESH is clear.
.macro direction_bit bit, direction
    andi        \bit, \direction, 1
    slli        \bit, \bit, 15
.endm

.macro give_sign bit, fresh
    xor         \bit, \bit, \fresh
    sub         \bit, \bit, \fresh
.endm

.macro place_direction hi, bit
    vmacc.vx    \hi, \bit, DIRECTION_CELLS
.endm

// Eight initial clocks. Afterwards \lo holds the high cells, and \next the FSM.
.macro initial_clocks lo, hi, fsm, next
    snow.v3ginit.vv \lo, \hi, \fsm
    snow.v3gfsm.vv  \next, \fsm, \hi
.endm

// All 32. The next clock is the discarded one, which snow.v3gz.vv skips.
.macro initialise lo, hi, fsm
    .rept 2
    initial_clocks \lo, \hi, \fsm, \fsm
    initial_clocks \hi, \lo, \fsm, \fsm
    .endr
.endm

// One stream, whose FSM's latency sets the pace. All else happens in their shadow.

#define LO          v2
#define HI          v4
#define FSM         v6
#define NEXT        v8
#define Z0          v10
#define Z1          v12
#define TEXT        v14

// Starts the keystream in Z0, from a copy of LO. Afterwards LO holds the high cells.
.macro first_chunk
    copy        Z0, LO
    snow.v3gfsm.vv NEXT, FSM, HI
    snow.v3glfsr.vv LO, LO, HI
    snow.v3gz.vv Z0, HI, FSM
.endm

// Applies \ready to a whole chunk, while the eight clocks after it begin.
.macro chunk in, out, meanwhile, ready, z, lo, hi, fsm, next
    snow.v3gfsm.vv \next, \fsm, \hi
    snow.v3glfsr.vv \lo, \lo, \hi
    bytes       CHUNK
    vle8.v      TEXT, (\in)
#ifdef FOR_INORDER
    \meanwhile
#endif
    words
    snow.v3gz.vv \z, \hi, \fsm
    bytes       CHUNK
    .ifnc \in,\out
    addi        \in, \in, CHUNK_BYTES
    .endif
    vxor.vv     TEXT, TEXT, \ready
#ifndef FOR_INORDER
    \meanwhile
#endif
    copy        \ready, \hi
    vse8.v      TEXT, (\out)
    addi        \out, \out, CHUNK_BYTES
    words
.endm

// The same at VLEN 256, where a chunk is a whole register, which moves with no change of SEW.
.macro whole_chunk in, out, meanwhile, ready, z, lo, hi, fsm, next
    snow.v3gfsm.vv \next, \fsm, \hi
    snow.v3glfsr.vv \lo, \lo, \hi
    vl1re8.v    TEXT, (\in)
    snow.v3gz.vv \z, \hi, \fsm
    addi        \in, \in, CHUNK_BYTES
    vxor.vv     TEXT, TEXT, \ready
    copy        \ready, \hi
    vs1r.v      TEXT, (\out)
    addi        \out, \out, CHUNK_BYTES
.endm

.macro two_chunks chunk, in, out, last, meanwhile, even
.Lchunks\@:
    \chunk      \in, \out, \meanwhile, Z0, Z1, HI, LO, NEXT, FSM
    bge         \out, \last, \even
    \chunk      \in, \out, \meanwhile, Z1, Z0, LO, HI, FSM, NEXT
    blt         \out, \last, .Lchunks\@
.endm

.macro last_chunk in, out, last, z
    sub         t0, \last, \out
    addi        t0, t0, CHUNK_BYTES
    bytes       t0
    vle8.v      TEXT, (\in)
    vxor.vv     TEXT, TEXT, \z
.endm

// Follows first_chunk. \last is the end of the output, less one chunk, and may be negative. Before
// each store it runs the macro \meanwhile, on bytes. If the chunks are even it runs \keep_state.
.macro encrypt_rest in, out, last, meanwhile, keep_state
    copy        Z1, HI
    bge         \out, \last, .Lodd\@
    .ifb \meanwhile\keep_state
    .if !paired
    csrr        t0, vlenb
    bne         t0, CHUNK, .Lwider\@
    two_chunks  whole_chunk, \in, \out, \last, , .Leven\@
    j           .Lodd\@
.Lwider\@:
    .endif
    .endif
    two_chunks  chunk, \in, \out, \last, \meanwhile, .Leven\@
.Lodd\@:
    last_chunk  \in, \out, \last, Z0
    j           .Lstore\@
.Leven\@:
    \keep_state
    last_chunk  \in, \out, \last, Z1
.Lstore\@:
    vse8.v      TEXT, (\out)
.endm
