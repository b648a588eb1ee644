// SNOW-V's two fields are GF(2)[x] modulo these. Shared by C and assembly.
#pragma once

#define SNOWV_MODULUS_A 0x1990F
#define SNOWV_MODULUS_B 0x1C963
