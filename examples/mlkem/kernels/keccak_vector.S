// Keccak-f[1600] with a round for each instruction. Its group needs a VLEN of 256 or more.
#include "common/function.inc"

// void keccak_f1600(uint64_t state[25]);
FUNCTION keccak_f1600
    vsetivli    zero, 25, e64, m8, ta, ma
    vle64.v     v8, (a0)
    li          t0, 32
    vsetvli     zero, t0, e64, m8, ta, ma
    lla         t1, round_constants
    addi        t2, t1, 24 * 8
1:  ld          t0, (t1)
    addi        t1, t1, 8
    kem.vkeccak.vx v8, v8, t0
    bne         t1, t2, 1b
    vsetivli    zero, 25, e64, m8, ta, ma
    vse64.v     v8, (a0)
    ret
END keccak_f1600

#include "round_constants.inc"
