// A tag from a finished ciphertext, on Zvkg.
#include "zvkg.inc"

#define TAG         a0
#define SECRETS     a1
#define AAD         a2
#define AAD_BYTES   a3
#define TEXT        a4
#define TEXT_BYTES  a5

#define H           v2
#define MASK        v4
#define SUMS        v6
#if POLYVAL
#define LAST_KEY    v8
#else
#define LAST_KEY    H
#endif

.macro the_message step
    \step       0, SUMS, LAST_KEY, MASK, v10, v12
.endm

.macro hash_if_any at, count
    beqz        \count, .Lempty\@
    hash_bytes  SUMS, H, \at, \count, v10, v12, v24, v26
.Lempty\@:
.endm

// void zvkg_write_tag(ghash_block *tag, const gcm_secrets *drawn, const uint8_t *aad,
//                     size_t aad_bytes, const uint8_t *ciphertext, size_t bytes);
.macro tag
    addi        sp, sp, -16
    words       4
    vle32.v     H, (SECRETS)
    li          CHUNK, CHUNK_BYTES
    .if POLYVAL
    addi        SECRETS, SECRETS, 16
    vle32.v     LAST_KEY, (SECRETS)
    .endif
    addi        SECRETS, SECRETS, 16
    vle32.v     MASK, (SECRETS)
    words
    load_hash_constants
    store_lengths 0, AAD_BYTES, TEXT_BYTES
    vmv.v.v     SPARE, H
    vmv.v.i     SUMS, 0
    vslideup.vi H, SPARE, 4
    .if POLYVAL
    convert_keys H, LAST_KEY
    .endif
    square_key  H2, H
    hash_if_any AAD, AAD_BYTES
    hash_if_any TEXT, TEXT_BYTES
    finish_tags the_message
    vse8.v      MASK, (TAG)
    addi        sp, sp, 16
    ret
    end_of_paths
.endm
AT_ANY_VLEN zvkg_write_tag, tag
