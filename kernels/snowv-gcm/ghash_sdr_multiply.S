// Montgomery multiplication in GHASH's field, a block to a lane. Needs V and Xsnowsdr, at any VLEN.
//
// Each of eight rows adds one limb of the factor times the key, then divides by x^16.
#include "common/lane_hash.inc"
#include "field.h"

#define TOP_LIMB    v1
#define LOW_HALF    t2
#define T0          v2
#define T1          v3
#define T2          v4
#define T3          v5
// Lowest limb first.
#define KEY_LIMBS   v8, v9, v10, v11, v12, v13, v14, v15
#define FACTOR      v16, v17, v18, v19, v20, v21, v22, v23
#define PRODUCT     v24, v25, v26, v27, v28, v29, v30, v31

.macro add_four limb, k0, k1, k2, k3, s0, s1, s2, s3, first_row
    .if \first_row
    snow.vclmul16.vv \s0, \limb, \k0
    snow.vclmul16.vv \s1, \limb, \k1
    snow.vclmul16.vv \s2, \limb, \k2
    snow.vclmul16.vv \s3, \limb, \k3
    .else
    snow.vclmul16.vv T0, \limb, \k0
    snow.vclmul16.vv T1, \limb, \k1
    snow.vclmul16.vv T2, \limb, \k2
    snow.vclmul16.vv T3, \limb, \k3
    vxor.vv     \s0, \s0, T0
    vxor.vv     \s1, \s1, T1
    vxor.vv     \s2, \s2, T2
    vxor.vv     \s3, \s3, T3
    .endif
.endm

// Division renames the sums: the lowest register becomes the highest.
.macro rows first_row, s0, s1, s2, s3, s4, s5, s6, s7, limb, later_limbs:vararg
    add_four    \limb, v8, v9, v10, v11, \s0, \s1, \s2, \s3, \first_row
    add_four    \limb, v12, v13, v14, v15, \s4, \s5, \s6, \s7, \first_row
    // Adding the lowest limb times the modulus clears that limb.
    snow.vclmul16.vv T0, \s0, TOP_LIMB
    vsrl.vi     T1, \s0, 16
    vand.vx     \s0, \s0, LOW_HALF
    vxor.vv     \s7, \s7, T0
    vxor.vv     \s1, \s1, T1
    .ifnb \later_limbs
    rows        0, \s1, \s2, \s3, \s4, \s5, \s6, \s7, \s0, \later_limbs
    .endif
.endm

// Adds each sum's high half to the next, through the registers of the spent factor.
.macro carry s0, s1, s2, s3, s4, s5, s6, s7, c1, c2, c3, c4, c5, c6, c7, unused
    vsrl.vi     \c1, \s0, 16
    vsrl.vi     \c2, \s1, 16
    vsrl.vi     \c3, \s2, 16
    vsrl.vi     \c4, \s3, 16
    vsrl.vi     \c5, \s4, 16
    vsrl.vi     \c6, \s5, 16
    vsrl.vi     \c7, \s6, 16
    vxor.vv     \s1, \s1, \c1
    vxor.vv     \s2, \s2, \c2
    vxor.vv     \s3, \s3, \c3
    vxor.vv     \s4, \s4, \c4
    vxor.vv     \s5, \s5, \c5
    vxor.vv     \s6, \s6, \c6
    vxor.vv     \s7, \s7, \c7
.endm

FUNCTION ghash_multiply_lanes
    prepare_lanes
    move_limbs  vle32.v, KEY, KEY_LIMBS
    li          t0, GHASH_REVERSED_TOP_LIMB
    vmv.v.x     TOP_LIMB, t0
    li          LOW_HALF, 0xFFFF
    slli        t1, LANES, 4
    bnez        BLOCKS, 1f
    move_limbs  vle32.v, START, FACTOR
    j           .Lmultiply
1:  move_limbs  vle32.v, START, PRODUCT

.Lround:
    // Each word of T0 gets bytes 0, 4, 8 and 12 of its lane's block, T1 the bytes after those...
    vsetvli     zero, LANE_BYTES, e8, m1, ta, mu
    vlseg4e8.v  T0, (BLOCKS)
    add         BLOCKS, BLOCKS, t1
    pair_bytes  T0, T1, v6              // limbs 5 and 1 in T0; 7 and 3 in T1
    pair_bytes  T2, T3, v7              // limbs 4 and 0 in T2; 6 and 2 in T3
    vsetvli     zero, LANES, e32, m1, ta, ma
    vsrl.vi     v17, T0, 16
    vsrl.vi     v19, T1, 16
    vsrl.vi     v16, T2, 16
    vsrl.vi     v18, T3, 16
    vxor.vv     v17, v25, v17
    vxor.vv     v16, v24, v16
    vxor.vv     v18, v26, v18
    vxor.vv     v19, v27, v19
    vxor.vv     v20, v28, T2
    vxor.vv     v21, v29, T0
    vxor.vv     v22, v30, T3
    vxor.vv     v23, v31, T1
.Lmultiply:
    rows        1, PRODUCT, FACTOR
    carry       PRODUCT, FACTOR
    addi        ROUNDS, ROUNDS, -1
    bnez        ROUNDS, .Lround

    move_limbs  vse32.v, RESULT, PRODUCT
    ret
END ghash_multiply_lanes
