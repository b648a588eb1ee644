// Horner's rule on GHASH's four tables, a block to a lane. Needs V and Zba, at any VLEN.
//
// void ghash_horner_in_lanes(const uint64_t *tables, uint64_t *sums, const uint64_t *blocks,
//                            size_t rounds, size_t lanes);
//
// For each round, of which there is at least one, sum = sum * key ^ block. Sums and blocks are pairs
// of big-endian words. The product is gathered as in ghash_tables_horner.S.
#include "common/function.inc"
#include "field.h"

#define SUMS    a1
#define BLOCKS  a2
#define ROUNDS  a3
#define LANES   a4
#define ENTRY   t1      // masks an entry's offset
#define AMOUNT  t2
#define FIRST   v4      // the factor
#define SECOND  v6
#define W0      v8      // the product
#define W1      v10
#define W2      v12
#define W3      v14
#define OFFSETS v2
#define X       v24
#define Y       v26
#define NEXT    v28     // and v30

.macro shift op, to, from, bits
    .if \bits < 32
    \op\().vi   \to, \from, \bits
    .else
    li          AMOUNT, \bits
    \op\().vx   \to, \from, AMOUNT
    .endif
.endm

// Looks up byte \byte of \word, counted from the lowest, into \entry and the register after it.
// First adds what they held, from two look-ups ago, to \low and \high.
.macro look_up table, word, byte, entry, entry_second, low, high
    .if \byte
    shift       vsrl, OFFSETS, \word, (8 * \byte - 4)
    .else
    vsll.vi     OFFSETS, \word, 4
    .endif
    .ifnb \low
    vxor.vv     \low, \low, \entry
    .endif
    vand.vx     OFFSETS, OFFSETS, ENTRY
    .ifnb \high
    vxor.vv     \high, \high, \entry_second
    .endif
    vluxseg2ei64.v \entry, (\table), OFFSETS
.endm

// Four bytes, down from \top. The first two look-ups finish the previous four.
.macro look_up_four word, top, low, high, between, earlier_low, earlier_high
    look_up     a0, \word, \top, v16, v18, \earlier_low, \earlier_high
    look_up     a5, \word, (\top - 1), v20, v22, \earlier_low, \earlier_high
    \between
    look_up     a6, \word, (\top - 2), v16, v18, \low, \high
    look_up     a7, \word, (\top - 3), v20, v22, \low, \high
.endm

.macro clear_product
    vmv.v.i     W0, 0
    vmv.v.i     W1, 0
    vmv.v.i     W2, 0
.endm

.macro shift_product
    li          AMOUNT, 32
    vsll.vx     X, W0, AMOUNT
    vsll.vx     Y, W1, AMOUNT
    vsll.vx     W3, W2, AMOUNT
    vsrl.vx     W1, W1, AMOUNT
    vsrl.vx     W2, W2, AMOUNT
    vsrl.vx     W0, W0, AMOUNT
    vor.vv      W1, W1, X
    vor.vv      W2, W2, Y
.endm

.macro fold_w3
    reduce      W3, W1
.endm

.macro carry_on
.endm

// Folds \top into the words 128 places below it: \low, and for all but W3 also \high.
.macro reduce top, low, high
    vxor.vv     \low, \low, \top
    .irp bits, 1, 2, 3, 4, 5, 6, 7
    .if (GHASH_REDUCTION >> (7 - \bits)) & 1
    vsrl.vi     X, \top, \bits
    .ifnb \high
    shift       vsll, Y, \top, (64 - \bits)
    .endif
    vxor.vv     \low, \low, X
    .ifnb \high
    vxor.vv     \high, \high, Y
    .endif
    .endif
    .endr
.endm

FUNCTION ghash_horner_in_lanes
    vsetvli     zero, LANES, e64, m2, ta, ma
    vlseg2e64.v FIRST, (SUMS)
    li          t0, 4096
    add         a5, a0, t0
    sh1add      a6, t0, a0
    sh1add      a7, t0, a5
    li          ENTRY, 0xFF0
    slli        LANES, LANES, 4
1:  vlseg2e64.v NEXT, (BLOCKS)
    look_up_four FIRST, 3, W0, W1, clear_product
    look_up_four SECOND, 3, W1, W2, carry_on, W0, W1
    look_up_four FIRST, 7, W0, W1, shift_product, W1, W2
    look_up_four SECOND, 7, W1, W2, fold_w3, W0, W1
    vxor.vv     W2, W2, v18
    vxor.vv     W1, W1, v16
    vxor.vv     W2, W2, v22
    vxor.vv     W1, W1, v20
    reduce      W2, W0, W1
    vxor.vv     FIRST, W0, NEXT
    add         BLOCKS, BLOCKS, LANES
    addi        ROUNDS, ROUNDS, -1
    vxor.vv     SECOND, W1, v30
    bnez        ROUNDS, 1b
    vsseg2e64.v FIRST, (SUMS)
    ret
END ghash_horner_in_lanes
