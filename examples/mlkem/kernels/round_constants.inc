// Keccak's 24 round constants, which either permutation loads one at a time.
#include "kem_constants.h"

.section .rodata
.balign 8
round_constants:
    .quad ROUND_CONSTANTS
