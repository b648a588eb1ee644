// For routines whose every vector operand is one 256-bit element group.
//
// A group is one register from VLEN 256, and two below that. Some chips charge by LMUL and not by
// vl, so each routine is assembled for both. One that must run at VLEN 128 names even registers.
#pragma once

#include "function.inc"

#define CHUNK_BYTES 32

.set paired, 0

.macro set_vl instruction, count, width, tail
    .if paired
    \instruction zero, \count, \width, m2, \tail, ma
    .else
    \instruction zero, \count, \width, m1, \tail, ma
    .endif
.endm

.macro words count=8, tail=ta
    set_vl      vsetivli, \count, e32, \tail
.endm

// \count is a register.
.macro bytes count, tail=ta
    set_vl      vsetvli, \count, e8, \tail
.endm

.macro few_bytes count, tail=ta
    set_vl      vsetivli, \count, e8, \tail
.endm

// Loads or stores groups from t0 on.
.macro move_groups instruction, registers:vararg
    .irp register, \registers
    \instruction \register, (t0)
    addi        t0, t0, CHUNK_BYTES
    .endr
.endm

// Defines a function whose code is the macro \body.
.macro AT_ANY_VLEN name, body
FUNCTION \name
    csrr        t0, vlenb
    li          t1, CHUNK_BYTES
    bltu        t0, t1, \name\()_paired
    \body
END \name
    .type \name\()_paired, @function
\name\()_paired:
    .set paired, 1
    \body
    .set paired, 0
END \name\()_paired
.endm
