// SNOW-V on Xsnowv, for one message and for a raw keystream. Needs V, Zbb and Xsnowv.
#include "stream.inc"

// void snow_snowv(const uint8_t key[32], const uint8_t iv[16], const uint8_t *in, uint8_t *out,
//                 size_t bytes);
.macro whole_message
    set_up_chunks
    start_streams , take_text
    encrypt_text no_hash, FIRST
    ret
    end_of_paths
.endm

.macro take_text
    mv          BYTES, a4
    mv          IN, a2
    mv          OUT, a3
.endm
AT_ANY_VLEN snow_snowv, whole_message

#define STATE   t2

.macro move_state instruction
    mv          t0, STATE
    move_groups \instruction, FIRST
.endm

// void snowv_start(snow_state *state, const uint8_t key[32], const uint8_t iv[16],
//                  const uint16_t b_low[8]);
.macro start
    few_bytes   16
    vle8.v      v16, (a3)
    mv          STATE, a0
    mv          a0, a1
    mv          a1, a2
    set_up_chunks
    vslideup.vi v14, v16, 16
    start_streams v14
    words
    move_state  vse32.v
    ret
.endm
AT_ANY_VLEN snowv_start, start

// void snow_snowv_xor(snow_state *state, const uint8_t *in, uint8_t *out, size_t bytes);
.macro apply_keystream
    beqz        a3, 1f
    mv          STATE, a0
    words
    move_state  vle32.v
    set_up_chunks
    mv          IN, a1
    mv          OUT, a2
    mv          BYTES, a3
    encrypt_text no_hash, FIRST
    words
    move_state  vse32.v
1:  ret
    end_of_paths
.endm
AT_ANY_VLEN snow_snowv_xor, apply_keystream
