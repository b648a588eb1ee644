// One stream of SNOW 3G on Xsnow3g. Needs V, Zbb, Zvbb and Xsnow3g, at any VLEN.
//
// Every operand is one 256-bit element group, at LMUL 2 so that it fits VLEN 128. The FSM's nine
// cycles set the pace, and all else happens in their shadow.
#include "common/function.inc"
#include "snow_initialise.inc"

#define STATE       a0
#define LO          v2
#define HI          v4
#define FSM         v6
#define NEXT        v8
#define Z0          v10
#define Z1          v12
#define TEXT        v14
#define HI_AT       t1
#define FSM_AT      t2

.macro words
    vsetivli    zero, 8, e32, m2, ta, ma
.endm

.macro load_lfsr
    words
    addi        HI_AT, STATE, 32
    addi        FSM_AT, STATE, 64
    vle32.v     LO, (STATE)
    vle32.v     HI, (HI_AT)
.endm

.macro store_state
    vse32.v     LO, (STATE)
    vse32.v     FSM, (FSM_AT)
    vse32.v     HI, (HI_AT)
.endm

// void snow3g_snow_initialise(snow3g_groups *c);
FUNCTION snow3g_snow_initialise
    load_lfsr
    initialise  LO, HI, FSM, NEXT
    store_state
    ret
END snow3g_snow_initialise

// void snow3g_last_words(snow_state *state, uint32_t *z, size_t count);
FUNCTION snow3g_last_words
    load_lfsr
    vle32.v     FSM, (FSM_AT)
    snow.v3gz.vv LO, HI, FSM
    vsetvli     zero, a2, e32, m2, ta, ma
    vrev8.v     LO, LO
    vse32.v     LO, (a1)
    ret
END snow3g_last_words

#define IN          a1
#define OUT         a2
#define BYTES       a3
#define PIECE       a4

// Starts the keystream \z. \lo then holds the high cells.
.macro generate z, lo, hi, fsm
    vmv.v.v     \z, \lo
    snow.v3glfsr.vv \lo, \lo, \hi
    snow.v3gz.vv \z, \hi, \fsm
.endm

// Applies \ready to a whole piece, while the eight clocks after it begin.
.macro step ready, z, lo, hi, fsm, next
    snow.v3gfsm.vv \next, \fsm, \hi
    vsetvli     zero, PIECE, e8, m2, ta, ma
    vle8.v      TEXT, (IN)
    words
    generate    \z, \lo, \hi, \fsm
    vsetvli     zero, PIECE, e8, m2, ta, ma
    vxor.vv     TEXT, TEXT, \ready
    addi        IN, IN, 32
    addi        BYTES, BYTES, -32
    vse8.v      TEXT, (OUT)
    words
    addi        OUT, OUT, 32
.endm

.macro finish z
    vsetvli     zero, BYTES, e8, m2, ta, ma
    vle8.v      TEXT, (IN)
    vxor.vv     TEXT, TEXT, \z
    vse8.v      TEXT, (OUT)
    ret
.endm

// void snow_snow3g_xor(snow_state *state, const uint8_t *in, uint8_t *out, size_t bytes);
FUNCTION snow_snow3g_xor
    load_lfsr
    vle32.v     FSM, (FSM_AT)
    li          PIECE, 32
    snow.v3gfsm.vv NEXT, FSM, HI
    generate    Z0, LO, HI, FSM
    bleu        BYTES, PIECE, 2f
1:  step        Z0, Z1, HI, LO, NEXT, FSM
    bleu        BYTES, PIECE, 3f
    step        Z1, Z0, LO, HI, FSM, NEXT
    bgtu        BYTES, PIECE, 1b
2:  finish      Z0
3:  store_state
    finish      Z1
END snow_snow3g_xor
