// UIA2's hash on the paper's 16x16 carry-less multiply.
#define LIMBS 4
#define MULTIPLY_LANES uia2_multiply_lanes
#include "common/lane_hash.h"
#include "uia2.h"

INLINE element split(uint64_t word) {
  element limbs;
  set_limbs(limbs.limb, word);
  return limbs;
}

// (sum ^ addend) * key, in one lane.
INLINE element add_and_multiply(element sum, uint64_t addend, const uint32_t* key) {
  lane_elements value;
  const element limbs = split(addend);
  UNROLLED for (size_t j = 0; j < LIMBS; j++) value[j * MAX_LANES] = sum.limb[j] ^ limbs.limb[j];
  MULTIPLY_LANES(value, value, key, NULL, 1, 1);
  UNROLLED for (size_t j = 0; j < LIMBS; j++) sum.limb[j] = value[j * MAX_LANES];
  return sum;
}

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  hash_key key;
  element sum = split(0);
  expand_key(&key, split(p), bits / 64);
  absorb(&sum, &key, message, bits / 64);
  if (bits % 64) sum = add_and_multiply(sum, uia2_partial_block(message, bits), power(&key, 1));

  lane_elements q_lane;
  set_lane(q_lane, split(q));
  sum = add_and_multiply(sum, bits, q_lane);
  return join_limbs(sum.limb);
}
