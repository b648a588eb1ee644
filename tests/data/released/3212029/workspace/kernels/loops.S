#include "common/function.inc"

FUNCTION multiplies
    mv      t0, a0
1:  mul     t1, t1, t1
    addi    t0, t0, -1
    bnez    t0, 1b
    ret
END multiplies
