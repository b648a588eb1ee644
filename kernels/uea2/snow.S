// UEA2 of one packet on Xsnow3g, with its state in registers throughout.
#include "snow3g/snow_steps.inc"

#define KEY         a0
#define COUNT       a1
#define BEARER      a2
#define DIRECTION   a3
#define IN          a4
#define OUT         a5
#define BITS        a6
#define LAST        a7

// void snow_uea2(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
//                const uint8_t *in, uint8_t *out, size_t bits);
.macro uea2
    few_bytes   16
    vle8.v      LO, (KEY)
    load_constants
    vrgather.vv FSM, LO, TWICE_REVERSED
    words
    uea2_fresh  BEARER, DIRECTION
    place_key   LO, HI, FSM, COUNT
    place_fresh HI, BEARER
    place_iv    LO, HI
    initialise  LO, HI, FSM
    addi        LAST, BITS, 7
    srli        LAST, LAST, 3
    add         LAST, LAST, OUT
    addi        LAST, LAST, -CHUNK_BYTES
    first_chunk
    encrypt_rest IN, OUT, LAST

    andi        BITS, BITS, 7           // spare bits are cleared
    beqz        BITS, 1f
    lbu         t0, CHUNK_BYTES - 1(LAST)
    li          t1, 0xFF00
    srl         t1, t1, BITS
    and         t0, t0, t1
    sb          t0, CHUNK_BYTES - 1(LAST)
1:  ret
.endm
AT_ANY_VLEN snow_uea2, uea2
