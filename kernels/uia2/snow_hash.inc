// UIA2's hash on snow.v3ghash.vv.
//
// Each message has a row of eight blocks on the stack. Its last bytes go there, after leading
// zeros, which change nothing. A longer message is first shrunk to four sums, which are added to
// the row. Horner's rule then runs on the rows, with a message in each lane.
#pragma once

#include "snow3g/snow_steps.inc"

#define ROW_BYTES   64

// Sets \head to the bytes before the last 33 to 64 of \count, and t0 to the rest. Halfway, it
// runs the macro \meanwhile.
.macro split_message count, head, meanwhile
    addi        \head, \count, -CHUNK_BYTES - 1
    andi        \head, \head, -CHUNK_BYTES
    \meanwhile
    max         \head, \head, zero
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

.macro square x, zeros
    snow.v3ghash.vv \x, \x, \zeros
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
    vmv.v.i     \sums, 0
    broadcast_p \p4, \z
    vle8.v      \text, (\at)
    add         \count, \count, \at
    square      \p4, \sums
    copy        \p8, \sums
    addi        \at, \at, CHUNK_BYTES
    copy        \odd_sums, \sums
    square      \p4, \sums
    vle8.v      \odd_text, (\at)
    snow.v3ghash.vv \p8, \p4, \p4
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
    vle8.v      \p8, (\place)
    beq         \at, \count, .Lshrunk\@
    vxor.vv     \odd_text, \odd_text, \odd_sums
    vmv.v.i     \odd_sums, 0
    snow.v3ghash.vv \sums, \p4, \odd_text
.Lshrunk\@:
    vxor.vv     \p8, \p8, \odd_sums
    vxor.vv     \p8, \p8, \sums
    vse8.v      \p8, (\place)
.endm

// Adds the four sums in \sums to the blocks at \place.
.macro add_to_row place, sums, spare
    vle8.v      \spare, (\place)
    vxor.vv     \spare, \spare, \sums
    vse8.v      \spare, (\place)
.endm

// These hold a value for each message. The rows pass through v0 and v1.
#define P           v8
#define Q           v9
#define PAD         v10
#define LENGTHS     v12
#define MACS        v13

// Sets vl for a block of each message, as bytes.
.macro blocks_as_bytes messages
    .if \messages == 1
    vsetivli    zero, 16, e8, m1, ta, ma
    .else
    bytes       CHUNK
    .endif
.endm

// Loads a block of each message from \at(sp) on, \stride apart, and then hashes \block.
.macro load_and_hash messages, next, at, stride, key, block
    vsetivli    zero, \messages, e64, m1, ta, ma
    addi        t0, sp, \at
    vlse64.v    \next, (t0), \stride
    blocks_as_bytes \messages
    snow.v3ghash.vv MACS, \key, \block
.endm

// Takes each message's first chunk of keystream from \chunks(sp), and its row from 0(sp). LENGTHS
// must hold the bit counts, at SEW 64 with vl = \messages. Each MAC then starts a block of MACS.
//
// Strided loads hide in the hash's latency, where segment loads would have to come before it.
.macro finish_rows messages, chunks, meanwhile
    addi        t0, sp, \chunks
    li          t1, ROW_BYTES
    vlse64.v    P, (t0), CHUNK
    vmv.v.i     MACS, 0
    vlse64.v    v0, (sp), t1
    vrev8.v     LENGTHS, LENGTHS
    .irp i, 0, 2, 4, 6
    load_and_hash \messages, v1, (8*\i+8), t1, P, v0
    .if \i < 6
    load_and_hash \messages, v0, (8*\i+16), t1, P, v1
    .endif
    .endr
    load_and_hash \messages, Q, (\chunks+8), CHUNK, P, v1
    load_and_hash \messages, PAD, (\chunks+16), CHUNK, Q, LENGTHS
    \meanwhile
    vxor.vv     MACS, MACS, PAD
.endm
