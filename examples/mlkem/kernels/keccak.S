// Keccak-f[1600] with Zbb's rotations and AND-NOT. kem_keccak.py writes all 24 rounds out.
#include "common/function.inc"
#include "kem_constants.h"

// void keccak_f1600(uint64_t state[25]);
FUNCTION keccak_f1600
#include "kem_keccak.inc"
    ret
END keccak_f1600

.section .rodata
.balign 8
round_constants:
    .quad ROUND_CONSTANTS
