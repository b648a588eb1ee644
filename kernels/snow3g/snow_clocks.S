// SNOW 3G's raw keystream on Xsnow3g, with its state in memory.
#include "snow_steps.inc"

#define STATE   a0

.macro move_state instruction, registers:vararg
    mv          t0, STATE
    move_groups \instruction, \registers
.endm

.macro store_state
    move_state  vse32.v, LO, HI, FSM
.endm

// void snow3g_snow_initialise(snow3g_groups *c);
.macro initialise_state
    words
    move_state  vle32.v, LO, HI
    li          t0, 0b111               // R1, R2 and R3
    vmv.s.x     v0, t0
    vmerge.vim  FSM, LO, 0, v0
    initialise  LO, HI, FSM
    store_state
    ret
.endm
AT_ANY_VLEN snow3g_snow_initialise, initialise_state

// void snow3g_last_words(snow_state *state, uint32_t *z, size_t count);
.macro last_words
    words
    move_state  vle32.v, LO, HI, FSM
    snow.v3gz.vv LO, HI, FSM
    set_vl      vsetvli, a2, e32, ta
    vrev8.v     LO, LO
    vse32.v     LO, (a1)
    ret
.endm
AT_ANY_VLEN snow3g_last_words, last_words

// void snow_snow3g_xor(snow_state *state, const uint8_t *in, uint8_t *out, size_t bytes);
.macro apply_keystream
    words
    move_state  vle32.v, LO, HI, FSM
    li          CHUNK, CHUNK_BYTES
    add         a3, a3, a2
    addi        a3, a3, -CHUNK_BYTES
    first_chunk
    encrypt_rest a1, a2, a3, , store_state
    ret
.endm
AT_ANY_VLEN snow_snow3g_xor, apply_keystream
