// Macros for the field routines behind lane_hash.h, whose prototype is:
//
// void multiply(uint32_t *result, const uint32_t *start, const uint32_t *key,
//               const uint8_t *blocks, size_t rounds, size_t lanes);
#include "common/function.inc"
#include "common/lane_hash_layout.h"

#define RESULT      a0
#define START       a1
#define KEY         a2
#define BLOCKS      a3
#define ROUNDS      a4
#define LANES       a5
#define LANE_BYTES  a6

// Loads or stores a register for each limb.
.macro move_limbs op, pointer, first, rest:vararg
    \op         \first, (\pointer)
    .ifnb \rest
    addi        \pointer, \pointer, 4 * MAX_LANES
    move_limbs  \op, \pointer, \rest
    .endif
.endm

// Sets v0 to select the odd bytes, and leaves SEW at 32 with a lane for each block.
.macro prepare_lanes
    slli        LANE_BYTES, LANES, 2
    li          t0, 0xAAAAAAAA
    vsetvli     zero, LANES, e32, m1, ta, ma
    vmv.v.x     v0, t0
.endm

// A segment load has left the high bytes of four limbs in each word of \high, and their low bytes
// in \low. This pairs them: limbs 0 and 2 in \low, limbs 1 and 3 in \high. SEW is 8.
.macro pair_bytes high, low, scratch
    vslidedown.vi \scratch, \low, 1
    vslideup.vi \low, \high, 1, v0.t
    vmerge.vvm  \high, \scratch, \high, v0
.endm
