// Multiplication in UIA2's GF(2^64), a block to a lane. Needs V and Xsnowsdr, at any VLEN.
//
// The key times 1, x^16, x^32 and x^48 is reduced beforehand. A product is then sixteen 16x16
// multiplies whose sums overflow by less than one limb.
#include "common/lane_hash.inc"
#include "field.h"

#define REDUCTION v1
// The factor, lowest limb first.
#define A0  v2
#define A1  v3
#define A2  v4
#define A3  v5
// The product.
#define S0  v6
#define S1  v7
#define S2  v8
#define S3  v9
#define T0  v10
#define T1  v11
#define T2  v12
#define T3  v13
// The key, then the two limbs that each multiplication by x^16 changes.
#define K0  v14
#define K1  v15
#define K2  v16
#define K3  v17
#define L0  v18
#define L1  v19
#define M0  v20
#define M1  v21
#define N0  v22
#define N1  v23

// Adds \limb times one of the key's multiples to the product.
.macro add_row limb, k0, k1, k2, k3
    snow.vclmul16.vv T3, \limb, \k3
    snow.vclmul16.vv T0, \limb, \k0
    snow.vclmul16.vv T1, \limb, \k1
    snow.vclmul16.vv T2, \limb, \k2
    vxor.vv     S3, S3, T3
    vxor.vv     S0, S0, T0
    vxor.vv     S1, S1, T1
    vxor.vv     S2, S2, T2
.endm

FUNCTION uia2_multiply_lanes
    prepare_lanes
    move_limbs  vle32.v, KEY, K0, K1, K2, K3
    li          t0, UIA2_REDUCTION
    vmv.v.x     REDUCTION, t0
    move_limbs  vle32.v, START, A0, A1, A2, A3

    snow.vclmul16.vv L0, K3, REDUCTION
    snow.vclmul16.vv M0, K2, REDUCTION
    snow.vclmul16.vv N0, K1, REDUCTION
    vsrl.vi     L1, L0, 16
    vsrl.vi     M1, M0, 16
    vsrl.vi     N1, N0, 16
    vxor.vv     L1, L1, K0
    vxor.vv     M1, M1, L0
    vxor.vv     N1, N1, M0

    slli        t1, LANES, 3
    beqz        BLOCKS, .Lmultiply
.Lround:
    vsetvli     zero, LANE_BYTES, e8, m1, ta, mu
    vlseg2e8.v  T0, (BLOCKS)
    add         BLOCKS, BLOCKS, t1
    pair_bytes  T0, T1, T2          // the first limb in memory is the highest
    vsetvli     zero, LANES, e32, m1, ta, ma
    vsrl.vi     T3, T1, 16
    vsrl.vi     T2, T0, 16
    vxor.vv     A3, A3, T1
    vxor.vv     A2, A2, T0
    vxor.vv     A1, A1, T3
    vxor.vv     A0, A0, T2
.Lmultiply:
    snow.vclmul16.vv S3, A3, L1
    snow.vclmul16.vv S0, A3, N0
    snow.vclmul16.vv S1, A3, N1
    snow.vclmul16.vv S2, A3, M1
    add_row     A2, M0, M1, L1, K1
    add_row     A1, L0, L1, K1, K2
    add_row     A0, K0, K1, K2, K3

    // Each sum's high half carries into the next limb, and the top one wraps round, reduced.
    vsrl.vi     T0, S3, 16
    vsrl.vi     T2, S1, 16
    snow.vclmul16.vv T0, T0, REDUCTION
    vsrl.vi     T3, S2, 16
    vxor.vv     A2, S2, T2
    vxor.vv     A0, S0, T0
    vxor.vv     A3, S3, T3
    vsrl.vi     T1, A0, 16
    addi        ROUNDS, ROUNDS, -1
    vxor.vv     A1, S1, T1
    bnez        ROUNDS, .Lround

    move_limbs  vse32.v, RESULT, A0, A1, A2, A3
    ret
END uia2_multiply_lanes
