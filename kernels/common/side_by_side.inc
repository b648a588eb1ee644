// Shared by the routines behind side_by_side.h, which take (states, streams, pieces, steps).
#include "common/function.inc"

#define STATES      a0
#define STREAMS     a1
#define PIECES      a2
#define STEPS       a3
#define STEP_BYTES  a4

.macro select_streams
    slli        t0, STREAMS, 3
    vsetvli     zero, t0, e32, m4, ta, ma
    slli        STEP_BYTES, STREAMS, 5
.endm

// Loads or stores the first parts of group_states.
.macro move_parts op, registers:vararg
    mv          t0, STATES
    .irp register, \registers
    \op         \register, (t0)
    addi        t0, t0, 16 * 32
    .endr
.endm

.macro store_pieces register
    vse32.v     \register, (PIECES)
    add         PIECES, PIECES, STEP_BYTES
.endm
