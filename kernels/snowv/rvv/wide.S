// One stream of SNOW-V on plain RVV, from VLEN 256.
#include "snowv/vector/wide_steps.inc"

#define SHIFT_ROWS          v15
#define NEXT_ROWS           v22
#define SWAP_HALVES         v23
#include "round.inc"

.macro rounds part, fsm, spare
    round_part  \part, \fsm, v8, \spare, \fsm, v16
.endm

define_functions
