// SNOW-V on the paper's instructions, for VLEN 128. Needs V and Xsnowsdr.
#define ODD_FSM R1, R2
#include "snowv/vector/narrow_steps.inc"
#include "rounds.inc"

.macro begin_aes r1, r2
.endm

.macro step use_z, r1, r2, lfsrs:vararg
    add_fsm     R1, R2, \lfsrs
    clock_lfsrs 1, \lfsrs
    clock_lfsrs 2, \lfsrs
    \use_z      1
    bytes
    vrgather.vv R3, R2, SHIFT_ROWS
    vrgather.vv R2, R1, SHIFT_ROWS
    vrgather.vv R1, SUM, SIGMA
    \use_z      2
    clock_lfsrs 3, \lfsrs
    \use_z      3
    mix_columns R3, R2
.endm

define_functions
