// 128-EEA3 on Xzuc, with its state in registers throughout.
#include "xzuc/clocks.inc"

#define OUT         a5
#define BITS        a6
#define LAST        a7      // the end of the output, less one block
#define LAST_BYTES  t2
#define KEPT_BITS   t3

.macro load_block
    vle8.v      TEXT, (IN)
.endm

.macro encrypt_block keystream
    vxor.vv     TEXT, TEXT, \keystream
    few_bytes   BLOCK_BYTES
    addi        IN, IN, BLOCK_BYTES
    vse8.v      TEXT, (OUT)
    addi        OUT, OUT, BLOCK_BYTES
.endm

.macro encrypt_last_block keystream
    sub         LAST_BYTES, LAST, OUT
    addi        LAST_BYTES, LAST_BYTES, BLOCK_BYTES
    bytes       LAST_BYTES
    vle8.v      TEXT, (IN)
    vxor.vv     TEXT, TEXT, \keystream
    vse8.v      TEXT, (OUT)
    beqz        BITS, 1f
    lbu         t0, BLOCK_BYTES - 1(LAST)
    and         t0, t0, KEPT_BITS
    sb          t0, BLOCK_BYTES - 1(LAST)
1:  ret
.endm

// void zuc_eea3(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
//               const uint8_t *in, uint8_t *out, size_t bits);
.macro eea3
    addi        sp, sp, -BLOCK_BYTES
    half_of_iv
    srli        DIRECTION, DIRECTION, 63 - 26
    or          COUNT, COUNT, DIRECTION
    rev8        COUNT, COUNT
    sd          COUNT, 0(sp)
    sd          COUNT, 8(sp)
    load_cells
    eight_initial_clocks MODE_FIRST
    addi        sp, sp, BLOCK_BYTES
    addi        LAST, BITS, 7
    srli        LAST, LAST, 3
    add         LAST, LAST, OUT
    addi        LAST, LAST, -BLOCK_BYTES
    andi        BITS, BITS, 7
    li          KEPT_BITS, 0xFF00
    srl         KEPT_BITS, KEPT_BITS, BITS
    .rept 3
    eight_initial_clocks
    .endr
    each_block  load_block, encrypt_block, encrypt_last_block, OUT, LAST
.endm
AT_ANY_VLEN zuc_eea3, eea3
