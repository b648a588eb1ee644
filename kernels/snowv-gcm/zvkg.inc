// GCM's tag on Zvkg, two blocks to a group. Needs V, Zbb and Zvkg.
//
// A group of sums holds what is still to be added to the next two blocks, so each chunk of 32 bytes
// is one vghsh by H squared. With POLYVAL set, this gives NCA4's tag: that is GHASH on reversed
// blocks, with keys that are reversed and multiplied by x. The macros take 32 in CHUNK.
#pragma once

#include "common/out_of_line.inc"
#include "field.h"

#define CHUNK       t6

#define H2          v14     // H squared, twice
#define SPARE       v16
#define BLOCKS      v18
#define REVERSAL    v20     // gather indices
#define TIMES_X     v22

    .section .rodata.ghash_constants, "a"
    .balign 32
.Lpolyval_constants:
    .irp block, 0, 16
    .irp byte, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    .byte \block + \byte
    .endr
    .endr
    .octa 0x40, 0x40

// At SEW 32.
.macro load_hash_constants
    .if POLYVAL
    lla         t0, .Lpolyval_constants
    move_groups vle32.v, REVERSAL, TIMES_X
    .endif
.endm

// Makes GHASH's keys from POLYVAL's, in place.
.macro convert_keys h, q
    bytes       CHUNK
    vrgather.vv SPARE, \h, REVERSAL
    vrgather.vv BLOCKS, \q, REVERSAL
    vmv.v.v     \h, TIMES_X
    vmv.v.v     \q, TIMES_X
    words
    vgmul.vv    \h, SPARE
    vgmul.vv    \q, BLOCKS
.endm

.macro square_key square, key
    vmv.v.v     \square, \key
    vgmul.vv    \square, \key
.endm

// Takes a whole chunk, at SEW 32. It may be done in two parts, \early and then \late.
.macro hash_chunk sums, text, early=1, late=1
    .if POLYVAL && \early
    bytes       CHUNK
    vrgather.vv BLOCKS, \text, REVERSAL
    words
    .endif
    .if POLYVAL && \late
    vghsh.vv    \sums, H2, BLOCKS
    .elseif !POLYVAL && \early
    vghsh.vv    \sums, H2, \text
    .endif
.endm

// Takes a message's last \count bytes, from 1 to 32, which \padded has with zeros after them. The
// hash is then the XOR of the two sums. It starts at any SEW.
.macro hash_last_chunk sums, h, padded, count
    .if POLYVAL
    bytes       CHUNK
    vrgather.vv BLOCKS, \padded, REVERSAL
    last_blocks \sums, \h, BLOCKS, \count
    .else
    last_blocks \sums, \h, \padded, \count
    .endif
.endm

.macro last_blocks sums, h, blocks, count
    sltiu       t0, \count, 16 + 1
    words
    bnez        t0, .Lone\@
    vslideup.vi H2, \h, 4
    vghsh.vv    \sums, H2, \blocks
.Lhashed\@:
    out_of_line 2
.Lone\@:
    words       4, tu
    vghsh.vv    \sums, \h, \blocks
    words
    j           .Lhashed\@
    .previous
.endm

// Hashes \count bytes at \at, of which there is at least one, and pads them with zeros. Leaves the
// hash in the first sum, and zero in the second. The last four operands are spare groups.
//
// In a long message two groups of sums take alternate chunks, with H to the fourth.
.macro hash_bytes sums, h, at, count, text, odd_text, h4, odd_sums
    sltiu       t0, \count, 8 * CHUNK_BYTES
    bnez        t0, .Lshort\@
    square_key  \h4, H2
    vmv.v.i     \odd_sums, 0
    bytes       CHUNK
    addi        t1, \at, CHUNK_BYTES
    vle8.v      \text, (\at)
    add         \count, \count, \at
    vle8.v      \odd_text, (t1)
    addi        t0, \count, -4 * CHUNK_BYTES
.Lpairs\@:
    .if POLYVAL
    vrgather.vv BLOCKS, \text, REVERSAL
    addi        \at, \at, 2 * CHUNK_BYTES
    vrgather.vv SPARE, \odd_text, REVERSAL
    vle8.v      \text, (\at)
    addi        t1, t1, 2 * CHUNK_BYTES
    vle8.v      \odd_text, (t1)
    words
    vghsh.vv    \sums, \h4, BLOCKS
    vghsh.vv    \odd_sums, \h4, SPARE
    bytes       CHUNK
    .else
    words
    addi        \at, \at, 2 * CHUNK_BYTES
    vghsh.vv    \sums, \h4, \text
    addi        t1, t1, 2 * CHUNK_BYTES
    vghsh.vv    \odd_sums, \h4, \odd_text
    bytes       CHUNK
    vle8.v      \text, (\at)
    vle8.v      \odd_text, (t1)
    .endif
    bleu        \at, t0, .Lpairs\@
    words
    hash_chunk  \sums, \text
    sub         \count, \count, t1
    mv          \at, t1
    vxor.vv     \sums, \sums, \odd_sums
.Lshort\@:
    bleu        \count, CHUNK, .Llast\@
.Lchunks\@:
    bytes       CHUNK
    vle8.v      \text, (\at)
    words
    addi        \count, \count, -CHUNK_BYTES
    addi        \at, \at, CHUNK_BYTES
    hash_chunk  \sums, \text
    bgtu        \count, CHUNK, .Lchunks\@
.Llast\@:
    vmv.v.i     \text, 0
    vmv.v.v     \h4, H2
    bytes       \count, tu
    vle8.v      \text, (\at)
    hash_last_chunk \sums, \h, \text, \count
    vmv.v.v     H2, \h4
    vmv.v.v     \odd_sums, \sums
    vslidedown.vi \text, \sums, 4
    vmv.v.i     \sums, 0
    words       4, tu
    vxor.vv     \sums, \odd_sums, \text
    words
.endm

// Stores the block of lengths at \offset(sp). It runs the macro \meanwhile before each instruction.
.macro store_lengths offset, aad_bytes, text_bytes, meanwhile
    \meanwhile; slli t0, \aad_bytes, 3
    \meanwhile; slli t1, \text_bytes, 3
    \meanwhile; rev8 t0, t0
    \meanwhile; rev8 t1, t1
    \meanwhile; sd t0, \offset(sp)
    \meanwhile; sd t1, \offset + 8(sp)
.endm

// The end takes five steps, so that two messages can share their waits. \key is H for
// GCM, and Q for NCA4. The tag ends in \mask.
.macro fetch_lengths offset, sums, key, mask, lengths, second
    addi        t0, sp, \offset
    vle32.v     \lengths, (t0)
.endm

.macro split_sums offset, sums, key, mask, lengths, second
    vslidedown.vi \second, \sums, 4
.endm

.macro add_lengths offset, sums, key, mask, lengths, second
    vxor.vv     \lengths, \lengths, \second
.endm

.macro hash_lengths offset, sums, key, mask, lengths, second
    vghsh.vv    \sums, \key, \lengths
.endm

// At SEW 8.
.macro add_mask offset, sums, key, mask, lengths, second
    .if POLYVAL
    vrgather.vv \second, \sums, REVERSAL
    vxor.vv     \mask, \mask, \second
    .else
    vxor.vv     \mask, \mask, \sums
    .endif
.endm

// \each runs a step for each message.
.macro finish_tags each
    words       4
    \each       fetch_lengths
    \each       split_sums
    \each       add_lengths
    \each       hash_lengths
    few_bytes   16
    \each       add_mask
.endm
