// Horner's rule on GHASH's per-key tables. Needs Zba and Zbb.
//
// void horner(const uint64_t *tables, ghash_block *sum, const buffer_word *blocks, size_t count);
//
// For each block, of which there is at least one, sum = (sum ^ block) * H. Words are big-endian, so
// multiplying by x shifts right. With n tables, a block's bytes are looked up in groups of n from
// each word, last group first, and the unreduced product moves n bytes between groups.
#include "common/function.inc"
#include "field.h"

#define SUM_AT  a1      // the factor goes there too: a byte load is cheaper than a shift and a mask
#define BLOCKS  a2
#define LEFT    a3
#define BASES   a0, a4, a5, a6
#define INDEX   a7
#define ADDRESS t6
#define X       t4
#define Y       t5
// The product.
#define W0      t0
#define W1      t1
#define W2      t2
#define W3      t3

// Sets `group`, `word` and `table` for look-up number \k.
.macro locate k, n
    .set group, (\k) / (2 * \n)
    .set word, (\k) / \n % 2
    .set table, (\k) % \n
.endm

.macro fetch_index k, n
    locate  \k, \n
    lbu     INDEX, ((8 * word + 8 - (group + 1) * \n + table) ^ (7 * POLYVAL))(SUM_AT)
.endm

.macro form_address k, n
    locate  \k, \n
    .set    candidate, 0
    .irp base, BASES
    .if candidate == table
    sh3add  ADDRESS, INDEX, \base
    .endif
    .set    candidate, candidate + 1
    .endr
.endm

// Adds one \half of look-up \k's entry to the product, or starts a word of the product with it.
.macro add_entry k, n, half, entry
    locate  \k, \n
    .set    candidate, 0
    .irp w, W0, W1, W2
    .if candidate == word + \half
    .if (\k) == 0 || ((\k) == \n && \half == 1)
    mv      \w, \entry
    .else
    xor     \w, \w, \entry
    .endif
    .endif
    .set    candidate, candidate + 1
    .endr
.endm

// W3 is empty before the first shift.
.macro shift_product bits, first
    .if \first
    slli W3, W2, 64 - \bits
    .else
    slli Y, W2, 64 - \bits;         srli W3, W3, \bits
    or W3, W3, Y
    .endif
    slli Y, W1, 64 - \bits;         srli W2, W2, \bits
    or W2, W2, Y;                   slli Y, W0, 64 - \bits
    srli W1, W1, \bits;             srli W0, W0, \bits
    or W1, W1, Y
.endm

// Folds \top into the words 128 places below it: \low, and for all but W3 also \high.
.macro reduce top, low, high
    xor     \low, \low, \top
    .irp shift, 1, 2, 3, 4, 5, 6, 7
    .if (GHASH_REDUCTION >> (7 - \shift)) & 1
    srli    X, \top, \shift
    .ifnb \high
    slli    Y, \top, 64 - \shift
    .endif
    xor     \low, \low, X
    .ifnb \high
    xor     \high, \high, Y
    .endif
    .endif
    .endr
.endm

// POLYVAL's blocks are reversed.
.macro load_block
    ld      INDEX, 8 * POLYVAL(BLOCKS)
    ld      ADDRESS, 8 - 8 * POLYVAL(BLOCKS)
.endm

.macro horner name, n
FUNCTION \name
    li      X, 2048                 // a load's offset reaches both halves from a table's middle
    add     a0, a0, X
    sh1add  a4, X, a0
    sh2add  a5, X, a0
    sh1add  a6, X, a5
    ld      W0, (SUM_AT)
    ld      W1, 8(SUM_AT)
    load_block
    .if POLYVAL                     // its sum stays big-endian, as its blocks then are
    rev8    W0, W0
    rev8    W1, W1
    .endif
1:  xor     W0, W0, INDEX
    xor     W1, W1, ADDRESS
    sd      W0, (SUM_AT)
    fetch_index 0, \n
    sd      W1, 8(SUM_AT)
    addi    LEFT, LEFT, -1
    addi    BLOCKS, BLOCKS, 16

    // Each iteration takes three cycles: it fetches index k + 1, looks up k, and adds entry k - 1.
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    form_address \k, \n
    .if \k < 15
    fetch_index (\k + 1), \n
    .endif
    .if \k > 0
    add_entry (\k - 1), \n, 0, X
    .endif
    ld      X, -2048(ADDRESS)
    .if \k > 0
    add_entry (\k - 1), \n, 1, Y
    .if \k % (2 * \n) == 0
    shift_product (8 * \n), (\k == 2 * \n)
    .endif
    .endif
    ld      Y, (ADDRESS)
    .endr
    add_entry 15, \n, 0, X
    add_entry 15, \n, 1, Y

    beqz    LEFT, 2f
    load_block
2:  reduce  W3, W1
    reduce  W2, W0, W1
    .if POLYVAL
    bnez    LEFT, 1b
    .endif
    rev8    W0, W0
    rev8    W1, W1
    .if !POLYVAL
    bnez    LEFT, 1b
    .endif
    sd      W0, (SUM_AT)
    sd      W1, 8(SUM_AT)
    ret
END \name
.endm

horner ghash_horner_on_one_table, 1
horner ghash_horner_on_two_tables, 2
horner ghash_horner_on_four_tables, 4
