// SNOW-V on ratified vector crypto, for VLEN 128. Needs V, Zvbb and Zvkned.
#define ODD_FSM R2, R1  // R1's round works in place
#include "snowv/vector/narrow_steps.inc"

#define ZEROS v21

.macro load_aes_constants
    vmv.v.i     ZEROS, 0
.endm

.macro begin_aes r1, r2
.endm

.macro round_both r1, next_t2
    words
    vaesem.vv   R3, \next_t2
    vaesem.vv   \r1, ZEROS
.endm

.macro step use_z, r1, r2, a_low, a_high, b_low, b_high
    adders
    vadd.vv     SUM, R3, \r2
    vadd.vv     Z, \r1, \b_high
    vmv.v.v     R3, \r2
    clock_lfsrs 1, \a_low, \a_high, \b_low, \b_high
    vxor.vv     Z, Z, \r2
    clock_lfsrs 2, \a_low, \a_high, \b_low, \b_high
    \use_z      1
    bytes
    vrgather.vv \r2, SUM, SIGMA
    \use_z      2
    .if SNOWV_T2_CELL
    clock_lfsrs 3, \a_low, \a_high, \b_low, \b_high
    \use_z      3
    round_both  \r1, \a_low
    .else
    \use_z      3
    round_both  \r1, \a_high
    clock_lfsrs 3, \a_low, \a_high, \b_low, \b_high
    .endif
.endm

define_functions
