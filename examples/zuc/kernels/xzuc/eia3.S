// 128-EIA3 on Xzuc.
//
// The MAC ends with two more words of keystream: the one at the message's end, and the last one. Two
// set bits after the message select just those. So the message's tail is padded with them on the
// stack, and is then hashed like the rest.
#include "xzuc/clocks.inc"

#define BITS        a5
#define MAC         a6
#define WHOLE_END   a7      // of the message's whole blocks
#define BLOCKS      t2      // minus the number of blocks after this one
#define TAIL_BITS   t3
#define TAIL        t4
#define SUM         v12

// The frame starts with the IV.
#define TAIL_AT     BLOCK_BYTES
#define FRAME       (TAIL_AT + 2 * BLOCK_BYTES)

.macro copy_tail
    andi        TAIL_BITS, BITS, 127
    srli        WHOLE_END, BITS, 7
    addi        t0, TAIL_BITS, 7
    slli        WHOLE_END, WHOLE_END, 4
    srli        t0, t0, 3
    add         WHOLE_END, WHOLE_END, IN
    bytes       t0
    vle8.v      TEXT, (WHOLE_END)
    vse8.v      TEXT, (TAIL)
    words
.endm

.macro clear_tail
    addi        TAIL, sp, TAIL_AT
    vmv.v.i     SUM, 0
    vse32.v     SUM, (TAIL)
.endm

// Sets the bit after the message, and clears the rest of its byte.
.macro mark_end
    srli        t0, TAIL_BITS, 3
    andi        t1, TAIL_BITS, 7
    add         t0, t0, TAIL
    li          t5, 0x80
    lbu         t6, 0(t0)
    srl         t5, t5, t1
    neg         t1, t5
    or          t6, t6, t5
    and         t6, t6, t1
    sb          t6, 0(t0)
.endm

// Sets the first bit of word ceil(bits / 32) + 1, whose block is the last.
.macro mark_last_word
    addi        t0, TAIL_BITS, 63
    addi        BLOCKS, BITS, 63
    srli        t0, t0, 5
    srli        BLOCKS, BLOCKS, 7
    slli        t0, t0, 2
    li          t1, 0x80
    add         t0, t0, TAIL
    neg         BLOCKS, BLOCKS
    sb          t1, 0(t0)
.endm

.macro load_message_or_tail
    bne         IN, WHOLE_END, 1f
    mv          IN, TAIL
1:  vle8.v      TEXT, (IN)
    addi        IN, IN, BLOCK_BYTES
.endm

.macro hash_block keystream
    zuc.vhash.vv SUM, \keystream, TEXT
    addi        BLOCKS, BLOCKS, 1
    few_bytes   BLOCK_BYTES
.endm

.macro hash_last_block keystream
    load_message_or_tail
    words
    zuc.vhash.vv SUM, \keystream, TEXT
    few_bytes   4
    addi        sp, sp, FRAME
    vse8.v      SUM, (MAC)
    ret
.endm

// void zuc_eia3(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
//               const uint8_t *in, size_t bits, uint8_t mac[4]);
.macro eia3
    addi        sp, sp, -FRAME
    half_of_iv
    srli        t0, DIRECTION, 63 - 15
    xor         DIRECTION, DIRECTION, COUNT
    rev8        COUNT, COUNT
    xor         DIRECTION, DIRECTION, t0
    sd          COUNT, 0(sp)
    rev8        DIRECTION, DIRECTION
    sd          DIRECTION, 8(sp)
    load_cells
    four_clocks MODE_FIRST, EVEN, ODD, FSM, NEXT
    clear_tail
    four_clocks MODE_INITIAL, ODD, EVEN, NEXT, FSM
    copy_tail
    eight_initial_clocks
    mark_end
    eight_initial_clocks
    mark_last_word
    eight_initial_clocks
    each_block  load_message_or_tail, hash_block, hash_last_block, BLOCKS, zero
.endm
AT_ANY_VLEN zuc_eia3, eia3
