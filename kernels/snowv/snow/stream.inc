// Whole messages on Xsnowv: the start of one stream or of two, and the loops over a text.
//
// One stream's steps wait for the FSM while it initialises, so a batch starts two together. After
// that one stream fills the vector pipe. The macros need set_up_chunks.
#pragma once

#include "common/out_of_line.inc"
#include "step.inc"

#define CHUNK       t6
#define TWO_CHUNKS  t3

// fsm, old, lo and hi. The second stream has odd registers, and so needs VLEN 256 or more.
#define FIRST       v2, v4, v6, v8
#define SECOND      v3, v5, v7, v9
#define FIRST_KEY   v10, v12    // its halves, until they are added to R1
#define SECOND_KEY  v11, v13
#define TEXT0       v10
#define TEXT1       v12

// Runs the macro \step for one stream, or with `pair` set for two. Each has the offset of its job,
// and two scalar registers, for its key's address and its IV's.
.set pair, 0
.set job_bytes, 0
.macro each_stream step, arguments:vararg
    \step       0, a0, a1, FIRST, FIRST_KEY, \arguments
    .if pair
    \step       job_bytes, a2, a3, SECOND, SECOND_KEY, \arguments
    .endif
.endm

#define JOBS        t4
#define END_OF_JOBS t5

// A lone stream has these as arguments. Every kind of job starts with a key and an IV.
.macro fetch register, offset
    .if pair
    ld          \register, \offset(JOBS)
    .endif
.endm

.macro clear_fsm job, key, iv, fsm, unused:vararg
    fetch       \key, \job
    vmv.v.i     \fsm, 0
.endm

.macro clear_old job, key, iv, fsm, old, unused:vararg
    fetch       \iv, (\job + 8)
    vmv.v.x     \old, t0
.endm

// \b_low is a group that ends with b0..b7, or blank for zeros.
.macro load_key job, key, iv, fsm, old, lo, hi, key_low, key_high, b_low
    vle8.v      \hi, (\key)
    .ifb \b_low
    vmv.v.i     \lo, 0
    .else
    vmv.v.v     \lo, \b_low
    .endif
.endm

.macro load_iv job, key, iv, fsm, old, lo, unused:vararg
    vle8.v      \lo, (\iv)
.endm

.macro keep_key job, key, iv, fsm, old, lo, hi, key_low, key_high, unused
    vmv.v.v     \key_low, \hi
    vslidedown.vi \key_high, \hi, 16
.endm

.macro half_step fsm, old, lo, hi
    .if stepped % 2 == 0
    update_fsm  \fsm, \old, \lo, \hi
    .else
    snow.vsvinit.vv \lo, \fsm, \hi, SNOWV_VARIANT
    .endif
.endm

.macro step_if_next job, key, iv, fsm, old, lo, hi, unused:vararg
    .if stepped / 2 % (1 + pair) == !!\job
    .if stepped / 2 / (1 + pair) % 2 == 0
    half_step   \fsm, \old, \lo, \hi
    .else
    half_step   \old, \fsm, \hi, \lo
    .endif
    .endif
.endm

// The next instruction of the initial steps, which have two for each stream. Each leaves an issue
// slot for other work.
.macro next_step
    each_stream step_if_next
    .set stepped, stepped + 1
.endm

.macro steps_until count
    .rept 2 * (1 + pair) * \count - stepped
    next_step
    .endr
.endm

.macro add_key_low job, key, iv, fsm, old, lo, hi, key_low, unused:vararg
    vxor.vv     \old, \old, \key_low
.endm

.macro add_key_high job, key, iv, fsm, old, lo, hi, key_low, key_high, unused
    vxor.vv     \fsm, \fsm, \key_high
.endm

// Loads and initialises, from vl = 32 bytes. The macro \meanwhile may use a0 to a3, and next_step.
.macro start_streams b_low, meanwhile
    li          t0, OLD_FSM_BYTE
    each_stream clear_fsm
    each_stream clear_old
    each_stream load_key, \b_low
    few_bytes   16, tu
    each_stream load_iv
    each_stream keep_key
    words
    .set stepped, 0
    \meanwhile
    steps_until 15
    words       4, tu
    each_stream add_key_low
    words
    steps_until 16
    words       4, tu
    each_stream add_key_high
.endm

// The text's loops take these. Each macro \hash is like hash_chunk in zvkg.inc.
#define IN          a4
#define OUT         a5
#define BYTES       a6

.macro no_hash text:vararg
.endm

// Encrypts \text. In the spare issue slots, stores and hashes \other, and loads the next chunk there.
.macro encrypt_and_refill hash, text, other, fsm, old, lo, hi
    update_fsm  \fsm, \old, \lo, \hi
    update_lfsr \lo, \hi
    vse32.v     \other, (OUT)
    add_keystream \text, 0, \fsm, \hi
    addi        OUT, OUT, CHUNK_BYTES
    update_fsm  \old, \fsm, \hi, \lo
    \hash       \other, 1, 0
    update_lfsr \hi, \lo
    vle32.v     \other, (IN)
    add_keystream \text, 1, \old, \lo
    addi        IN, IN, CHUNK_BYTES
    \hash       \other, 0, 1
.endm

// Aligned words need no change of SEW. This takes 64 bytes an iteration, and leaves at least one.
.macro encrypt_aligned hash, stream:vararg
    or          t0, IN, OUT
    andi        t0, t0, 3
    bnez        t0, .Lunaligned\@
    vle32.v     TEXT0, (IN)
    addi        t0, BYTES, -1
    addi        t1, IN, CHUNK_BYTES
    andi        t0, t0, -2 * CHUNK_BYTES
    vle32.v     TEXT1, (t1)
    sub         BYTES, BYTES, t0
    add         t0, t0, IN
    addi        IN, IN, 2 * CHUNK_BYTES
    encrypt     TEXT0, \stream
.Lwords\@:
    encrypt_and_refill \hash, TEXT1, TEXT0, \stream
    encrypt_and_refill \hash, TEXT0, TEXT1, \stream
    bne         IN, t0, .Lwords\@
    vse32.v     TEXT0, (OUT)
    addi        OUT, OUT, CHUNK_BYTES
    \hash       TEXT0
    encrypt     TEXT1, \stream
    vse32.v     TEXT1, (OUT)
    addi        OUT, OUT, CHUNK_BYTES
    \hash       TEXT1
.Lunaligned\@:
.endm

// Leaves at most 64 bytes, and at least one, at any alignment.
.macro encrypt_long hash, stream:vararg
    words
    sltiu       t0, BYTES, 4 * CHUNK_BYTES + 1
    bnez        t0, .Lchunks\@
    encrypt_aligned \hash, \stream
    j           .Lmore\@
.Lchunks\@:
    bytes       CHUNK
    vle8.v      TEXT0, (IN)
    words
    addi        IN, IN, CHUNK_BYTES
    encrypt     TEXT0, \stream
    bytes       CHUNK
    vse8.v      TEXT0, (OUT)
    words
    addi        BYTES, BYTES, -CHUNK_BYTES
    \hash       TEXT0
    addi        OUT, OUT, CHUNK_BYTES
.Lmore\@:
    bgtu        BYTES, TWO_CHUNKS, .Lchunks\@
.endm

// A pair's streams end here, and need no last update.
.macro encrypt_last text, fsm, old, lo, hi
    .if pair
    update_fsm  \fsm, \old, \lo, \hi
    add_keystream \text, 0, \fsm, \hi
    update_lfsr \lo, \hi
    .else
    encrypt     \text, \fsm, \old, \lo, \hi
    .endif
.endm

.macro end_last text, fsm, old, lo, hi
    .if pair
    add_keystream \text, 1, \old, \lo
    .endif
.endm

// Encrypts BYTES, which may be zero, from any SEW. It leaves the last chunk in TEXT1, and vl at its
// size, which is in BYTES.
.macro encrypt_text hash, stream:vararg
    bgtu        BYTES, TWO_CHUNKS, .Llong\@
.Lshort\@:
    bytes       CHUNK
    bleu        BYTES, CHUNK, .Lone\@
    addi        BYTES, BYTES, -CHUNK_BYTES
    vle8.v      TEXT0, (IN)
    addi        IN, IN, CHUNK_BYTES
    bytes       BYTES
    vle8.v      TEXT1, (IN)
    words
    encrypt     TEXT0, \stream
    encrypt_last TEXT1, \stream
    \hash       TEXT0
    end_last    TEXT1, \stream
    bytes       CHUNK
    vse8.v      TEXT0, (OUT)
    addi        OUT, OUT, CHUNK_BYTES
.Lstore\@:
    bytes       BYTES, tu
    vse8.v      TEXT1, (OUT)
    out_of_line
.Lone\@:
    bytes       BYTES
    vle8.v      TEXT1, (IN)
    words
    encrypt     TEXT1, \stream
    j           .Lstore\@
.Llong\@:
    encrypt_long \hash, \stream
    j           .Lshort\@
    .previous
.endm

.macro set_up_chunks
    li          CHUNK, CHUNK_BYTES
    li          TWO_CHUNKS, 2 * CHUNK_BYTES
    bytes       CHUNK
.endm
