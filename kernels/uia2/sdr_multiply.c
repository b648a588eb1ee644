// Multiplication in UIA2's GF(2^64), a block to a lane, with intrinsics. Needs V and Xsnowsdr.
//
// The key times 1, x^16, x^32 and x^48 is reduced beforehand. A product is then sixteen 16x16
// multiplies whose sums overflow by less than one limb.
#include "common/lane_limbs.h"
#include "field.h"

// One limb of the product, from the same limb of each of the key's multiples.
#define COLUMN(k0, k1, k2, k3) \
  PLUS(PLUS(PLUS(TIMES(a3, k3), TIMES(a2, k2)), TIMES(a1, k1)), TIMES(a0, k0))

void uia2_multiply_lanes(uint32_t* result, const uint32_t* start, const uint32_t* key,
                         const uint8_t* blocks, size_t rounds, size_t lanes) {
  const vbool8_t odd = odd_bytes();
  const vuint32m1_t reduction = __riscv_vmv_v_x_u32m1(UIA2_REDUCTION, lanes);
  const vuint32m1_t k0 = LOAD_LIMB(key, 0), k1 = LOAD_LIMB(key, 1);
  const vuint32m1_t k2 = LOAD_LIMB(key, 2), k3 = LOAD_LIMB(key, 3);
  // The two limbs that each multiplication by x^16 changes.
  const vuint32m1_t l0 = TIMES(k3, reduction), l1 = PLUS(HIGH_HALF(l0), k0);
  const vuint32m1_t m0 = TIMES(k2, reduction), m1 = PLUS(HIGH_HALF(m0), l0);
  const vuint32m1_t n0 = TIMES(k1, reduction), n1 = PLUS(HIGH_HALF(n0), m0);

  vuint32m1_t a0 = LOAD_LIMB(start, 0), a1 = LOAD_LIMB(start, 1);
  vuint32m1_t a2 = LOAD_LIMB(start, 2), a3 = LOAD_LIMB(start, 3);

  // Each sum's high half carries into the next limb, and the top one wraps round, reduced.
#define MULTIPLY()                                                                            \
  do {                                                                                        \
    const vuint32m1_t s3 = COLUMN(k3, k2, k1, l1), s0 = COLUMN(k0, l0, m0, n0);               \
    const vuint32m1_t s1 = COLUMN(k1, l1, m1, n1), s2 = COLUMN(k2, k1, l1, m1);               \
    a0 = PLUS(s0, TIMES(HIGH_HALF(s3), reduction));                                           \
    a1 = PLUS(s1, HIGH_HALF(a0)), a2 = PLUS(s2, HIGH_HALF(s1)), a3 = PLUS(s3, HIGH_HALF(s2)); \
  } while (0)

  if (!blocks) MULTIPLY();
  for (; blocks && rounds > 0; rounds--, blocks += 8 * lanes) {
    const vuint8m1x2_t bytes = __riscv_vlseg2e8_v_u8m1x2(blocks, 4 * lanes);
    const vuint8m1_t high = __riscv_vget_u8m1(bytes, 0), low = __riscv_vget_u8m1(bytes, 1);
    const vuint32m1_t limbs_3_1 = earlier_limbs(high, low, odd, lanes);
    const vuint32m1_t limbs_2_0 = later_limbs(high, low, odd, lanes);
    a3 = PLUS(a3, limbs_3_1), a1 = PLUS(a1, HIGH_HALF(limbs_3_1));
    a2 = PLUS(a2, limbs_2_0), a0 = PLUS(a0, HIGH_HALF(limbs_2_0));
    MULTIPLY();
  }
  STORE_LIMB(result, 0, a0), STORE_LIMB(result, 1, a1);
  STORE_LIMB(result, 2, a2), STORE_LIMB(result, 3, a3);
}
