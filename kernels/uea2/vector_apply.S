// Applies the lanes' keystream to their texts, which may have any alignment and length.
//
// void uea2_apply_rows(const row *z, size_t count, const text *texts, const text *end, size_t done);
//
// `count` words must fit two registers, and they apply from byte `done`. The texts are whole groups
// of four, for which a strided segment load transposes the rows.
#include "common/function.inc"
#include "snow3g/vector_lanes.h"

// Offsets in a `text`.
#define TEXT_IN     0
#define TEXT_OUT    8
#define TEXT_LENGTH 16
#define TEXT_BYTES  24
#define FIELD(offset) TEXT_BYTES * \n + offset(TEXTS)

#define Z           a0
#define COUNT       a1
#define TEXTS       a2
#define LAST        a3      // group of texts
#define DONE        a4
#define LIMIT       a5      // where these rows end in a text

#define COLUMNS     v8
#define HALFWAY     v16
#define KEYSTREAM   v24

// Runs the macro \step for each lane of a group, with two scalar registers, its text and its keystream.
.macro each_lane step
    \step       0, a6, t3, v0, v24
    \step       1, a7, t4, v2, v26
    \step       2, t1, t5, v4, v28
    \step       3, t2, t6, v6, v30
.endm

.macro load_columns
    li          t0, ROW_BYTES
    vsetvli     zero, COUNT, e32, m2, ta, ma
    vlsseg4e32.v COLUMNS, (Z), t0
    addi        Z, Z, 16
.endm

// Without Zvbb a byte swap is two rotations, each a shift and a multiply. A gather would be faster on
// some cores, but far slower on others.
.macro swap_bytes part
#ifdef __riscv_zvbb
    .if \part == 1
    vsetvli     t0, zero, e32, m8, ta, ma
    vrev8.v     KEYSTREAM, COLUMNS
    .endif
#else
    .if \part <= 2
    rotate      (\part == 1), 32, HALFWAY, COLUMNS
    .else
    rotate      (\part == 3), 16, KEYSTREAM, HALFWAY
    .endif
#endif
.endm

.macro rotate starts, width, to, from
    vsetvli     t0, zero, e\width, m8, ta, ma
    .if \starts
    vsrl.vi     \to, \from, \width / 2
    .else
    li          t0, 1 << (\width / 2)
    vmacc.vx    \to, t0, \from
    .endif
.endm

.macro find_input n, at, bytes, unused:vararg
    ld          \bytes, FIELD(TEXT_LENGTH)
    ld          \at, FIELD(TEXT_IN)
.endm

.macro take_chunk n, at, bytes, unused:vararg
    minu        \bytes, \bytes, LIMIT
    add         \at, \at, DONE
    maxu        \bytes, \bytes, DONE
    sub         \bytes, \bytes, DONE
.endm

.macro load_text n, at, bytes, text, keystream
    vsetvli     zero, \bytes, e8, m2, ta, ma
    vle8.v      \text, (\at)
.endm

.macro encrypt n, at, bytes, text, keystream
    ld          \at, FIELD(TEXT_OUT)
    vxor.vv     \text, \text, \keystream
.endm

.macro store_text n, at, bytes, text, keystream
    add         \at, \at, DONE
    vsetvli     zero, \bytes, e8, m2, ta, ma
    vse8.v      \text, (\at)
.endm

FUNCTION uea2_apply_rows
    load_columns
    sh2add      LIMIT, COUNT, DONE
    addi        LAST, LAST, -4 * TEXT_BYTES
1:  swap_bytes  1
    each_lane   find_input
    swap_bytes  2
    beq         TEXTS, LAST, 2f
    load_columns
2:  each_lane   take_chunk
    swap_bytes  3
    each_lane   load_text
    swap_bytes  4
    vsetvli     zero, COUNT, e32, m2, ta, ma
    each_lane   encrypt
    each_lane   store_text
    addi        TEXTS, TEXTS, 4 * TEXT_BYTES
    bleu        TEXTS, LAST, 1b
    ret
END uea2_apply_rows
