// UIA2's hash on snow.v3ghash.vv.
//
// Each message has a row of eight blocks on the stack. Its last bytes go there, after leading
// zeros, which change nothing. A longer message is first shrunk to four sums, which are added to
// the row. Horner's rule then runs on the rows, with a message in each lane.
#pragma once

#include "snow3g/snow_steps.inc"

#define ROW_BYTES   64

// Sets \head to the bytes before the last 33 to 64 of \count, and t0 to the rest. It runs the macro
// \meanwhile three times.
.macro split_message count, head, meanwhile
    \meanwhile; addi \head, \count, -CHUNK_BYTES - 1
    \meanwhile; andi \head, \head, -CHUNK_BYTES
    \meanwhile; max \head, \head, zero
    sub         t0, \count, \head
.endm

// Sets \place to where t0 bytes start in the row at \row(sp).
.macro place_in_row place, row
    neg         \place, t0
    andi        \place, \place, -8
    add         \place, \place, sp
    addi        \place, \place, \row + ROW_BYTES
.endm

// Copies t0 bytes through \group, which starts four registers at VLEN 128 and otherwise two.
.macro copy_tail to, from, group
    .if paired
    vsetvli     zero, t0, e8, m4, ta, ma
    .else
    vsetvli     zero, t0, e8, m2, ta, ma
    .endif
    vle8.v      \group, (\from)
    vse8.v      \group, (\to)
.endm

// Clears the spare bits of the t0 bytes at \place.
.macro clear_spare_bits place, bits, spare
    andi        t1, \bits, 7
    bnez        t1, .Lspare\@
.Lcleared\@:
    .subsection 1 + paired
.Lspare\@:
    add         t0, t0, \place
    li          \spare, 0xFF00
    srl         t1, \spare, t1
    lbu         \spare, -1(t0)
    and         t1, t1, \spare
    sb          t1, -1(t0)
    j           .Lcleared\@
    .previous
.endm

// Sets \square to \x times itself.
.macro square square, x
    vmv.v.i     \square, 0
    snow.v3ghash.vv \square, \x, \x
.endm

// Fills \group with the first block of \z.
.macro broadcast_p group, z
    set_vl      vsetivli, 4, e64, ta
    vrgather.vi \group, \z, 0
    bytes       CHUNK
.endm

// Shrinks the first \count bytes at \at, a multiple of 32, and adds the result at \place. At least
// 33 more follow them. \z starts with P, and the other groups are spare.
//
// Two sets of four sums take alternate chunks, with P to the eighth.
.macro shrink at, count, place, z, p4, p8, sums, odd_sums, text, odd_text
    broadcast_p \p4, \z
    vle8.v      \text, (\at)
    square      \p8, \p4
    add         \count, \count, \at
    square      \p4, \p8
    addi        \at, \at, CHUNK_BYTES
    vmv.v.i     \sums, 0
    vle8.v      \odd_text, (\at)
    square      \p8, \p4
    vmv.v.i     \odd_sums, 0
    addi        t0, \count, -2 * CHUNK_BYTES
    addi        t1, \at, CHUNK_BYTES
    bgtu        \at, t0, .Lmerge\@
.Lpairs\@:
    snow.v3ghash.vv \sums, \p8, \text
    addi        \at, \at, 2 * CHUNK_BYTES
    vle8.v      \text, (t1)
    snow.v3ghash.vv \odd_sums, \p8, \odd_text
    vle8.v      \odd_text, (\at)
    addi        t1, t1, 2 * CHUNK_BYTES
    bleu        \at, t0, .Lpairs\@
.Lmerge\@:                              // one or two chunks are left
    snow.v3ghash.vv \sums, \p4, \text
    vle8.v      \text, (\place)
    vxor.vv     \sums, \sums, \odd_sums
    beq         \at, \count, .Lshrunk\@
    snow.v3ghash.vv \sums, \p4, \odd_text
.Lshrunk\@:
    vxor.vv     \text, \text, \sums
    vse8.v      \text, (\place)
.endm

// Adds the four sums in \sums to the blocks at \place.
.macro add_to_row place, sums, spare
    vle8.v      \spare, (\place)
    vxor.vv     \spare, \spare, \sums
    vse8.v      \spare, (\place)
.endm

// These hold a value for each message. The rows are v0 to v7.
#define P           v8
#define Q           v9
#define PAD         v10
#define LENGTHS     v12
#define MACS        v13

// Takes each message's first chunk of keystream from \chunks(sp), and its row from 0(sp). LENGTHS
// must hold the bit counts, at SEW 64 with vl = \messages. Each MAC then starts a block of MACS.
.macro finish_rows messages, chunks, meanwhile
    addi        t0, sp, \chunks
    vlseg4e64.v P, (t0)
    vlseg8e64.v v0, (sp)
    vrev8.v     LENGTHS, LENGTHS
    vmv.v.i     MACS, 0
    .if \messages == 1
    vsetivli    zero, 16, e8, m1, ta, ma
    .else
    bytes       CHUNK
    .endif
    \meanwhile
    .irp block, v0, v1, v2, v3, v4, v5, v6, v7
    snow.v3ghash.vv MACS, P, \block
    .endr
    snow.v3ghash.vv MACS, Q, LENGTHS
    vxor.vv     MACS, MACS, PAD
.endm
