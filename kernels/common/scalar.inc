// Shared by the scalar assembly, which is scheduled for a dual-issue core with one memory port and
// three-cycle loads. Compilers spill and stall on these loops.
#include "common/function.inc"

#define SAVED_BYTES 104

// Saves or restores ra and s0 to s11, at \offset in the frame.
.macro move_saved op, offset
    \op     ra, \offset(sp)
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    \op     s\n, (\offset + 8 + 8 * \n)(sp)
    .endr
.endm
