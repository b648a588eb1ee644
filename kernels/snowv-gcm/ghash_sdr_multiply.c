// Montgomery multiplication in GHASH's field, a block to a lane, with intrinsics. Needs V and
// Xsnowsdr.
#include "common/lane_limbs.h"
#include "field.h"

#define EACH_LIMB(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

// Divides the sums by x^16. Adding the lowest limb times the modulus clears that limb first.
#define DIVIDE()                                                                      \
  do {                                                                                \
    const vuint32m1_t lowest = s0;                                                    \
    s0 = PLUS(s1, HIGH_HALF(lowest)), s1 = s2, s2 = s3, s3 = s4, s4 = s5, s5 = s6;    \
    s6 = PLUS(s7, TIMES(lowest, top_limb)), s7 = __riscv_vand(lowest, 0xFFFF, lanes); \
  } while (0)

// Each of eight rows adds one limb of the factor times the key, and divides.
#define BEGIN_SUM(j) vuint32m1_t s##j = TIMES(a0, k##j);
#define ADD_PRODUCT(j) s##j = PLUS(s##j, TIMES(a0, k##j));
#define CARRY(j, below) a##j = PLUS(s##j, HIGH_HALF(s##below))
#define MULTIPLY()                                                   \
  do {                                                               \
    EACH_LIMB(BEGIN_SUM)                                             \
    DIVIDE();                                                        \
    UNROLLED for (int row = 1; row < 8; row++) {                     \
      a0 = a1, a1 = a2, a2 = a3, a3 = a4, a4 = a5, a5 = a6, a6 = a7; \
      EACH_LIMB(ADD_PRODUCT)                                         \
      DIVIDE();                                                      \
    }                                                                \
    a0 = s0, CARRY(1, 0), CARRY(2, 1), CARRY(3, 2);                  \
    CARRY(4, 3), CARRY(5, 4), CARRY(6, 5), CARRY(7, 6);              \
  } while (0)

// Adds the two limbs in each word of `pair`.
#define ADD_PAIR(pair, first, second)                                        \
  do {                                                                       \
    const vuint32m1_t limbs = pair;                                          \
    (first) = PLUS(first, limbs), (second) = PLUS(second, HIGH_HALF(limbs)); \
  } while (0)

void ghash_multiply_lanes(uint32_t* result, const uint32_t* start, const uint32_t* key,
                          const uint8_t* blocks, size_t rounds, size_t lanes) {
  const vbool8_t odd = odd_bytes();
  const vuint32m1_t top_limb = __riscv_vmv_v_x_u32m1(GHASH_REVERSED_TOP_LIMB, lanes);
#define LOAD(j)                               \
  const vuint32m1_t k##j = LOAD_LIMB(key, j); \
  vuint32m1_t a##j = LOAD_LIMB(start, j);
  EACH_LIMB(LOAD)

  do {
    if (blocks) {
      // Each word of field 0 gets bytes 0, 4, 8 and 12 of its lane's block, and so on.
      const vuint8m1x4_t bytes = __riscv_vlseg4e8_v_u8m1x4(blocks, 4 * lanes);
#define FIELDS(i) __riscv_vget_u8m1(bytes, i), __riscv_vget_u8m1(bytes, (i) + 1), odd, lanes
      ADD_PAIR(earlier_limbs(FIELDS(0)), a7, a3);
      ADD_PAIR(later_limbs(FIELDS(0)), a5, a1);
      ADD_PAIR(earlier_limbs(FIELDS(2)), a6, a2);
      ADD_PAIR(later_limbs(FIELDS(2)), a4, a0);
      blocks += 16 * lanes;
    }
    MULTIPLY();
  } while (--rounds);
#define STORE(j) STORE_LIMB(result, j, a##j);
  EACH_LIMB(STORE)
}
