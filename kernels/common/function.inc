// Shared by the assembly sources.
#pragma once

#include "snow_macros.inc"

.macro FUNCTION name
    .section .text.\name, "ax", @progbits
    .balign 4
    .globl \name
    .type \name, @function
\name:
.endm

.macro END name
    .size \name, . - \name
.endm
