// SNOW 3G's lanes with Zvkned, where a gather takes a cycle for each element.
//
// ShiftRows is undone in two steps: some bytes change places with those of the next column, and then
// some with those of the other half of their group.
#include "zvk_lanes.inc"

#define TO_NEXT_COLUMN  0xAA    // a bit for each byte of two columns
#define TO_OTHER_HALF   0xC6

.macro doublewords
    srli        t0, LANES, 1
    vsetvli     zero, t0, e64, m2, ta, ma
.endm

.macro take_from_v8 others, pattern
    li          t0, \pattern
    vsetivli    zero, MAX_LANES / 2, e8, m1, ta, ma
    vmv.v.x     v0, t0
    bytes
    vmerge.vvm  F, \others, v8, v0
.endm

.macro load_unshift
    doublewords
    vid.v       UNSHIFT
    vxor.vi     UNSHIFT, UNSHIFT, 1
.endm

.macro start_s1 r1
    doublewords
    vror.vi     v8, \r1, 32
    take_from_v8 \r1, TO_NEXT_COLUMN
    doublewords
    vrgather.vv v8, F, UNSHIFT
.endm

.macro finish_s1
    take_from_v8 F, TO_OTHER_HALF
    words
    vaesem.vv   F, ZEROS
    vmv.v.v     v0, F
.endm

define_function
