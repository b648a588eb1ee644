// UIA2's field is GF(2)[x] modulo x^64 + this. Shared by C and assembly.
#pragma once

#define UIA2_REDUCTION 0x1B
