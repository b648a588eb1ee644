// Fills GHASH's per-key tables on plain RVV. Needs V, at any VLEN.
//
// An entry is the XOR of the basis over the set bits of its index. Scalar code writes the first
// chunk of words. Each later chunk is the last one plus one term, in Gray-code order, and is made
// while that is stored.
#include "common/function.inc"
#include "field.h"

#define TABLE   a0
#define BASIS   a1

// Sets `bit` to the one that changes at step \step of the Gray code, and `at` to the code.
.macro gray step
    .set at, \step ^ (\step >> 1)
    .set bit, 0
    .rept 8
    .if (\step >> bit) % 2 == 0
    .set bit, bit + 1
    .endif
    .endr
.endm

// Runs \step with the one of \terms that `bit` picks.
.macro with_term step, first, second, terms:vararg
    .set term_number, 0
    .irp term, \terms
    .if term_number == bit
    \step       \first, \second, \term
    .endif
    .set term_number, term_number + 1
    .endr
.endm

.macro add_scalar to, from, term
    xor         \to, \from, \term
.endm

.macro add_word to, from, term
    vxor.vx     \to, \from, \term
.endm

.macro add_pair to, from, term
    vxor.vv     \to, \from, \term
.endm

// Writes \count entries, \stride bytes apart from \offset.
.macro first_entries count, offset, stride, terms:vararg
    li          t0, 0
    sd          t0, \offset(TABLE)
    .set entry, 1
    .rept \count - 1
    gray        entry
    with_term   add_scalar, t0, t0, \terms
    sd          t0, \offset + \stride * at(TABLE)
    .set entry, entry + 1
    .endr
.endm

.macro next_words add, made, stored, terms:vararg
    gray        chunk
    .set stride, chunk_bytes * (at - last_at)
    .if chunk < chunks
    with_term   \add, \made, \stored, \terms
    .endif
    .if chunk > 1
    vse64.v     \stored, (TABLE)
    .endif
    .if chunk < chunks && stride > 2047
    addi        TABLE, TABLE, stride / 2
    addi        TABLE, TABLE, stride / 2
    .elseif chunk < chunks
    addi        TABLE, TABLE, stride
    .endif
    .set last_at, at
    .set chunk, chunk + 1
.endm

.macro later_words words, count, add, terms:vararg
    .set chunk_bytes, 8 * \words
    vle64.v     v0, (TABLE)
    .set chunks, \count
    .set chunk, 1
    .set last_at, 0
    .rept \count / 2
    next_words  \add, v8, v0, \terms
    next_words  \add, v0, v8, \terms
    .endr
.endm

// void ghash_fill_half(uint64_t half[256], const uint64_t basis[8]);
FUNCTION ghash_fill_half
    .set offset, 0
    .irp term, a2, a3, a4, a5, a6, a7, t2, t3
    ld          \term, offset(BASIS)
    .set offset, offset + 8
    .endr
    first_entries 16, 0, 8, a2, a3, a4, a5
    vsetivli    t0, 16, e64, m4, ta, ma
    li          t1, 16
    beq         t0, t1, 1f
    vsetivli    zero, 16, e64, m8, ta, ma   // at VLEN 128
1:  later_words 16, 16, add_word, a6, a7, t2, t3
    ret
END ghash_fill_half

// A chunk is four registers: \words words, which take the lowest \bits bits of the index.
.macro fill_pairs words, bits, terms:vararg
    vsetivli    zero, \words, e64, m4, ta, ma
    .set offset, 8 * \bits
    .irp term, \terms
    ld          t0, offset(BASIS)
    ld          t1, offset + 64(BASIS)
    vmv.v.x     \term, t0
    vmerge.vxm  \term, \term, t1, v0
    .set offset, offset + 8
    .endr
    .irp word, 0, 1
    ld          a2, 64 * \word(BASIS)
    ld          a3, 64 * \word + 8(BASIS)
    ld          a4, 64 * \word + 16(BASIS)
    first_entries (1 << \bits), (8 * \word), 16, a2, a3, a4
    .endr
    later_words \words, (256 >> \bits), add_pair, \terms
    ret
.endm

// void ghash_fill_pairs(uint64_t table[2 * 256], uint64_t basis[2][8]);
//
// Each entry is two words, one from each basis.
FUNCTION ghash_fill_pairs
    vsetivli    zero, 2, e8, m1, ta, ma
    li          t0, 0xAA
    csrr        t1, vlenb
    vmv.v.x     v0, t0
    li          t0, 16
    beq         t1, t0, 1f
    fill_pairs  16, 3, v4, v12, v16, v20, v24
1:  fill_pairs  8, 2, v4, v12, v16, v20, v24, v28
END ghash_fill_pairs
