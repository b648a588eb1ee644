// Shared by the routines that take (group_states *states, size_t streams, ...).
#include "common/function.inc"

#define STATES      a0
#define STREAMS     a1
#define PART_BYTES  (16 * 32)

.macro select_streams
    slli        t0, STREAMS, 3
    vsetvli     zero, t0, e32, m4, ta, ma
.endm

// Loads or stores the first parts of the states.
.macro move_parts op, registers:vararg
    mv          t0, STATES
    .irp register, \registers
    \op         \register, (t0)
    addi        t0, t0, PART_BYTES
    .endr
.endm
