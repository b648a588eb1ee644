// The NTT in the three loops of FIPS 203's Algorithm 9, which is the least code. It needs a core
// that allows a misaligned word, unless f is aligned to one.
#include "common/function.inc"
#include "kem_constants.h"

#define NEXT_ZETA   a1
#define DISTANCE    a2
#define END_OF_F    a3
#define ZETA        a4
#define LOW         t0
#define HIGH        t1
#define END_OF_LOW  t2

// Without post-increment, each addition goes where the core would otherwise wait.
#ifdef POST_INCREMENT
#define LOAD(to, from)  kem.lwpi to, from
#define MOVE(pointer)
#else
#define LOAD(to, from)  lw to, (from)
#define MOVE(pointer)   addi pointer, pointer, 4
#endif

// void ntt(int16_t f[256]);
FUNCTION ntt
    lla         NEXT_ZETA, zetas + 4
    li          DISTANCE, 256
    addi        END_OF_F, a0, 512
1:  mv          HIGH, a0
2:  LOAD(ZETA, NEXT_ZETA)
    MOVE(NEXT_ZETA)
    mv          LOW, HIGH
    add         HIGH, HIGH, DISTANCE
    mv          END_OF_LOW, HIGH
    .balign 4
3:  LOAD(t3, LOW)
    LOAD(t4, HIGH)
    MOVE(LOW)
    kem.butterflies t3, t4, ZETA
    MOVE(HIGH)
    sw          t3, -4(LOW)
    sw          t4, -4(HIGH)
    bne         LOW, END_OF_LOW, 3b
    bne         HIGH, END_OF_F, 2b
    srli        DISTANCE, DISTANCE, 1
    andi        t3, DISTANCE, 2
    beqz        t3, 1b
    ret
END ntt

.section .rodata
.balign 4
zetas:
    .word ZETAS
