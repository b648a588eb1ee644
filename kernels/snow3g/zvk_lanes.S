// SNOW 3G's lanes with Zvkned, where a gather of bytes is cheap.
#include "zvk_lanes.inc"

.macro load_unshift
    unshift_indices UNSHIFT
.endm

.macro start_s1 r1
    bytes
    vrgather.vv v0, \r1, UNSHIFT
.endm

.macro finish_s1
    vaesem.vv   v0, ZEROS
.endm

define_function
