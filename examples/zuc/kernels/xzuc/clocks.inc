// ZUC on Xzuc, four clocks at once. The FSM's nine cycles set the pace, and all else happens in their
// shadow. Needs V, Zbb and Xzuc.
#pragma once

#include "common/group_width.inc"
#include "zuc_constants.h"

#define BLOCK_BYTES 16

// The immediates of zuc.vclock.vv.
#define PART_CELLS      0
#define PART_FSM        1
#define MODE_FIRST      0
#define MODE_INITIAL    1
#define MODE_KEYSTREAM  2

// The arguments that both algorithms have.
#define KEY         a0
#define COUNT       a1
#define BEARER      a2
#define DIRECTION   a3
#define IN          a4

// After each four clocks EVEN and ODD swap roles, as do FSM and NEXT.
#define EVEN        v2
#define ODD         v4
#define FSM         v6
#define NEXT        v8
#define TEXT        v10

// Only for loading.
#define EVEN_PLACES v16
#define ODD_PLACES  v18
#define EVEN_MIDDLE v20
#define ODD_MIDDLE  v22
#define IV          v24
#define EVEN_IV     v26
#define ODD_IV      v28

    .section .rodata.zuc_loading, "a"
    .balign 32
.Lloading_constants:
    .irp cell, 0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15
    .byte \cell, 255, 255, 255          // gathers a byte into a word of zeros
    .endr
    .word ZUC_EVEN_MIDDLES, ZUC_ODD_MIDDLES

// COUNT becomes the first half of the IV, with its first byte on top. DIRECTION moves to bit 63.
.macro half_of_iv
    slli        BEARER, BEARER, 59
    slli        COUNT, COUNT, 32
    srli        BEARER, BEARER, 32
    slli        DIRECTION, DIRECTION, 63
    or          COUNT, COUNT, BEARER
.endm

// A cell is a byte of the key, 15 constant bits and a byte of the IV, which is at 0(sp).
.macro load_cells
    lla         t0, .Lloading_constants
    li          t1, CHUNK_BYTES
    few_bytes   BLOCK_BYTES
    vle8.v      TEXT, (KEY)
    vle8.v      IV, (sp)
    bytes       t1
    move_groups vle8.v, EVEN_PLACES, ODD_PLACES, EVEN_MIDDLE, ODD_MIDDLE
    vrgather.vv EVEN, TEXT, EVEN_PLACES
    vrgather.vv ODD, TEXT, ODD_PLACES
    vrgather.vv EVEN_IV, IV, EVEN_PLACES
    vrgather.vv ODD_IV, IV, ODD_PLACES
    words
    vsll.vi     EVEN, EVEN, 23
    vsll.vi     ODD, ODD, 23
    vor.vv      EVEN_IV, EVEN_IV, EVEN_MIDDLE
    vor.vv      ODD_IV, ODD_IV, ODD_MIDDLE
    vor.vv      EVEN, EVEN, EVEN_IV
    vor.vv      ODD, ODD, ODD_IV
.endm

// Both instructions overwrite the oldest cells, so \next starts as a copy of \even.
.macro four_clocks mode, even, odd, fsm, next
    vmv.v.v     \next, \even
    .if \mode == MODE_KEYSTREAM         // the third source is ignored, so it need not be waited for
    zuc.vclock.vv \even, \odd, \odd, PART_CELLS, \mode
    .else
    zuc.vclock.vv \even, \odd, \fsm, PART_CELLS, \mode
    .endif
    zuc.vclock.vv \next, \odd, \fsm, PART_FSM, \mode
.endm

.macro eight_initial_clocks mode=MODE_INITIAL
    four_clocks \mode, EVEN, ODD, FSM, NEXT
    four_clocks MODE_INITIAL, ODD, EVEN, NEXT, FSM
.endm

// For each block but the last, the macro \fetch loads its text, as bytes since it may have any
// alignment. The next block's keystream is started, and this one's goes to \use, which advances
// \position and selects bytes again. Once that has reached \last, \finish takes a block and returns.
.macro each_block fetch, use, finish, position, last
    four_clocks MODE_KEYSTREAM, EVEN, ODD, FSM, NEXT
    few_bytes   BLOCK_BYTES
    bge         \position, \last, .Lodd\@
.Lblocks\@:
    \fetch
    words
    four_clocks MODE_KEYSTREAM, ODD, EVEN, NEXT, FSM
    \use        NEXT
    bge         \position, \last, .Leven\@
    \fetch
    words
    four_clocks MODE_KEYSTREAM, EVEN, ODD, FSM, NEXT
    \use        FSM
    blt         \position, \last, .Lblocks\@
.Lodd\@:
    \finish     NEXT
.Leven\@:
    \finish     FSM
.endm
