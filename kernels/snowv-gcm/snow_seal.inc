// Sealing in one pass on Xsnowv and Zvkg, for SNOW-V-GCM, NCA4 and NIA4.
#include "snowv/snow/stream.inc"
#include "zvkg.inc"

#define AAD         a2
#define AAD_BYTES   a3

// Each stream's key for its last product, and then its H, its mask and its sums.
#if POLYVAL
#define FIRST_TAG   v30, v24, v26, v28
#define SECOND_TAG  v31, v25, v27, v29
#else
#define FIRST_TAG   v24, v24, v26, v28
#define SECOND_TAG  v25, v25, v27, v29
#endif

    .section .rodata.snowv_gcm_cells, "a"
    .balign 32
.Lgcm_cells:
    .octa 0
    .half GCM_B_LOW

// The frame starts with each stream's block of lengths.
#define LENGTHS     32

.macro on_tag step, offset, lengths, second, q, h, mask, sums
    \step       \offset, \sums, \q, \mask, \lengths, \second
.endm

.macro each_tag step
    on_tag      \step, 0, v10, v12, FIRST_TAG
    .if pair
    on_tag      \step, 16, v11, v13, SECOND_TAG
    .endif
.endm

.macro clear_secrets q, h, mask, sums
    vmv.v.i     \h, 0
    vmv.v.i     \mask, 0
    .if POLYVAL
    vmv.v.i     \q, 0
    .endif
.endm

// NCA4's b cells start as zeros.
#define B_LOW       v30
.macro set_up_sealing
    set_up_chunks
    .if !POLYVAL
    lla         t0, .Lgcm_cells
    vle8.v      B_LOW, (t0)
    .endif
.endm

.macro start_sealing meanwhile
    .if POLYVAL
    start_streams , \meanwhile
    .else
    start_streams B_LOW, \meanwhile
    .endif
    words
.endm

.macro hash_first text:vararg
    hash_chunk  v28, \text
.endm

.macro hash_second text:vararg
    hash_chunk  v29, \text
.endm

// Draws the secrets, encrypts, and hashes all but the lengths. The macros \first to \third are for
// scalar work.
.macro seal hash, first, second, third, q, h, mask, sums, fsm, old, lo, hi
    add_keystream \h, 0, \fsm, \hi
    \first
    update_fsm  \fsm, \old, \lo, \hi
    \second
    add_keystream \h, 1, \fsm, \hi
    \third
    update_lfsr \lo, \hi
    .if POLYVAL
    load_hash_constants
    step        \q, 0, \old, \fsm, \hi, \lo
    vmv.v.i     \sums, 0
    step        \mask, 0, \fsm, \old, \lo, \hi
    convert_keys \h, \q
    square_key  H2, \h
    seal_text   \hash, \h, \sums, \old, \fsm, \hi, \lo
    .else
    vmv.v.v     H2, \h
    step        \mask, 0, \old, \fsm, \hi, \lo
    vgmul.vv    H2, \h
    seal_text   \hash, \h, \sums, \fsm, \old, \lo, \hi
    .endif
.endm

.macro seal_text hash, h, sums, stream:vararg
    .if !POLYVAL
    vmv.v.i     \sums, 0
    .endif
    beqz        AAD_BYTES, .Ltext\@
    hash_bytes  \sums, \h, AAD, AAD_BYTES, TEXT0, TEXT1, v0, TIMES_X
.Ltext\@:
    .if !ONLY_MAC
    vmv.v.i     v0, 0
    beqz        BYTES, .Lsealed\@
    encrypt_text \hash, \stream
    vmv.v.v     v0, TEXT1
    hash_last_chunk \sums, \h, v0, BYTES
.Lsealed\@:
    .endif
.endm
