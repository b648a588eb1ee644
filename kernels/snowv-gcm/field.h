// GHASH's field is GF(2)[x] modulo x^128 + x^7 + x^2 + x + 1. Shared by C and assembly.
#pragma once

// The modulus's low terms in GCM's bit order, where x^0 is the top bit of byte 0.
#define GHASH_REDUCTION 0xE1

// Read as big-endian integers, blocks are polynomials modulo the reversed modulus,
// x^128 + x^127 + x^126 + x^121 + 1. This is its top limb below x^128.
#define GHASH_REVERSED_TOP_LIMB ((GHASH_REDUCTION << 9) & 0xFFFF)
