// Sets vl and vtype only where they change, so that steps of different widths can be interleaved.
// Each of these is one register's worth, and takes its vl from a scalar register. If the includer
// defines BLOCK_LMUL, each is one block at that LMUL.
#pragma once

#include "common/function.inc"
#include "snowv/variant.h"

#ifdef BLOCK_LMUL
#define SET_VTYPE   vsetivli
#define BYTE_COUNT  16
#define CELL_COUNT  8
#define WORD_COUNT  4
#define LMUL        BLOCK_LMUL
#else
#define SET_VTYPE   vsetvli
#define BYTE_COUNT  t3
#define CELL_COUNT  t4
#define WORD_COUNT  t5
#define LMUL        m1
#endif

// After a label or a plain vsetvli.
.macro forget_vtype
    .set current_vtype, 0
.endm

.macro select_vtype number, count, vtype:vararg
    .if current_vtype != \number
    SET_VTYPE   zero, \count, \vtype
    .set current_vtype, \number
    .endif
.endm

.macro bytes
    select_vtype 1, BYTE_COUNT, e8, LMUL, ta, mu
.endm

.macro cells
    select_vtype 2, CELL_COUNT, e16, LMUL, ta, mu
.endm

.macro words
    select_vtype 3, WORD_COUNT, e32, LMUL, ta, mu
.endm

// A gather from a table in several registers. It keeps the other registers of its result's group.
.macro bytes_of_pair
    select_vtype 4, BYTE_COUNT, e8, m2, tu, mu
.endm

.macro cells_of_pair
    select_vtype 5, CELL_COUNT, e16, m2, tu, mu
.endm

.macro bytes_of_eight
    select_vtype 6, BYTE_COUNT, e8, m8, tu, mu
.endm

.macro set_counts bytes
    mv          BYTE_COUNT, \bytes
    srli        CELL_COUNT, \bytes, 1
    srli        WORD_COUNT, \bytes, 2
    forget_vtype
.endm

// For logic, which any SEW serves.
.macro any_width
    .if current_vtype < 1 || current_vtype > 3
    cells
    .endif
.endm

.macro adders
    .if SNOWV_ADDER_BITS == 16
    cells
    .else
    words
    .endif
.endm

// Runs an instruction or a macro with T2 as its last operand.
.macro with_t2 a_low, a_high, instruction, operands:vararg
    .if SNOWV_T2_CELL
    \instruction \operands, \a_high
    .else
    \instruction \operands, \a_low
    .endif
.endm

// Dividing by x is a rotation where there is one, which leaves this bit for the modulus to clear.
#ifdef __riscv_zvbb
#define ROTATED_BIT 0x8000
#else
#define ROTATED_BIT 0
#endif
