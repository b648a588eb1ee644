// Horner's rule on UIA2's per-key tables, a line to a cycle. Needs Zba and Zbb.
//
// uint64_t horner(const uint64_t *tables, uint64_t sum, const buffer_word *blocks, size_t count);
//
// For each block, of which there is at least one, sum = (sum ^ block) * P. Table indices go through
// the stack, since a byte load is cheaper than a shift and a mask.
#include "common/function.inc"

#define SUM     a1
#define BLOCKS  a2
#define LAST    a3
#define BASE    a0      // a load's offset reaches 2 KB each way from a base

// \multiply turns SUM into its product with P, and if \more adds the block at 8(BLOCKS).
.macro horner multiply
    ld      t0, (BLOCKS)
    addi    sp, sp, -16
    addi    LAST, LAST, -1
    sh3add  LAST, LAST, BLOCKS
    rev8    t0, t0
    xor     SUM, SUM, t0
    beq     BLOCKS, LAST, 2f
1:  \multiply 1
    bne     BLOCKS, LAST, 1b
2:  \multiply 0
    mv      a0, SUM
    addi    sp, sp, 16
    ret
.endm

.macro load_next_block more
    .if \more
    ld      SUM, 8(BLOCKS)
    .else
    li      SUM, 0
    .endif
.endm

#define BASE23  a4
#define BASE45  a5
#define BASE67  a6

.macro by_bytes more
    sd SUM, (sp);           andi t0, SUM, 0xFF
    lbu t1, 1(sp);          srli a7, SUM, 56
    lbu t2, 2(sp);          sh3add t0, t0, BASE
    lbu t3, 3(sp);          sh3add a7, a7, BASE67
    lbu t4, 4(sp);          sh3add t1, t1, BASE
    lbu t5, 5(sp);          sh3add t2, t2, BASE23
    lbu t6, 6(sp);          sh3add t3, t3, BASE23
    load_next_block \more
                            sh3add t4, t4, BASE45
    ld t0, -2048(t0);       sh3add t5, t5, BASE45
    ld a7, (a7);            sh3add t6, t6, BASE67
    ld t1, (t1);            rev8 SUM, SUM
    ld t2, -2048(t2);       xor SUM, SUM, t0
    ld t3, (t3);            xor SUM, SUM, a7
    ld t4, -2048(t4);       xor SUM, SUM, t1
    ld t5, (t5);            xor SUM, SUM, t2
    ld t6, -2048(t6);       xor SUM, SUM, t3
    addi BLOCKS, BLOCKS, 8; xor SUM, SUM, t4
                            xor SUM, SUM, t5
                            xor SUM, SUM, t6
.endm

// Eight tables of 256 entries.
FUNCTION uia2_horner_by_bytes
    li      t0, 2048
    add     BASE, BASE, t0
    sh1add  BASE23, t0, BASE
    sh2add  BASE45, t0, BASE
    sh1add  BASE67, t0, BASE45
    horner  by_bytes
END uia2_horner_by_bytes

#define NIBBLES a4

// Byte k's low nibble goes through t0, t2 and t4, and its high one through t1, t3 and t5. Each iteration
// fetches the indices of byte k + 1, looks up byte k, and adds what byte k - 1 gave.
.macro by_nibbles more
    and t0, SUM, NIBBLES;   srli t1, SUM, 4
    sd t0, (sp);            and t1, t1, NIBBLES
    sd t1, 8(sp);           andi t0, t0, 0xFF
    load_next_block \more
                            andi t1, t1, 0xFF
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    look_up \k, t0, t2, t4, 0
    .if \k == 0
    rev8    SUM, SUM
    .endif
    look_up \k, t1, t3, t5, 1
    .endr
    addi BLOCKS, BLOCKS, 8; xor SUM, SUM, t4
                            xor SUM, SUM, t5
.endm

.macro look_up k, index, address, entry, high
    sh3add  \address, \index, BASE
    .if \k < 7
    lbu     \index, 8 * \high + \k + 1(sp)
    .endif
    .if \k > 0
    xor     SUM, SUM, \entry
    .endif
    ld      \entry, 256 * \k + 128 * \high(\address)
.endm

// Sixteen tables of 16 entries.
FUNCTION uia2_horner_by_nibbles
    li      NIBBLES, 0x0F0F0F0F0F0F0F0F
    horner  by_nibbles
END uia2_horner_by_nibbles
