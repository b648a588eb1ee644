// Keccak-f[1600] with Zbb's rotations and AND-NOT. kem_keccak.py writes all 24 rounds out.
#include "common/function.inc"

// void keccak_f1600(uint64_t state[25]);
FUNCTION keccak_f1600
#include "kem_keccak.inc"
    ret
END keccak_f1600

#include "round_constants.inc"
