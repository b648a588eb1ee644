// UIA2's hash on snow.v3ghash.vv, with intrinsics. Needs V, Zbb and Xsnow3g, at any VLEN.
//
// Each of eight lanes runs Horner's rule on every eighth block, with P to the eighth. That shrinks
// the message to a few blocks with the same hash.
#include <riscv_snow.h>

#include "uia2.h"

typedef vuint8m4_t lanes;

enum { LANES = 8, ROW_BYTES = 8 * LANES, GROUP_BYTES = 16 };

INLINE lanes in_every_lane(uint64_t value) {
  return __riscv_vreinterpret_u8m4(__riscv_vmv_v_x_u64m4(swap64(value), LANES));
}

INLINE lanes load(const uint8_t* bytes, size_t count) { return __riscv_vle8_v_u8m4(bytes, count); }

INLINE lanes absorb(lanes sum, lanes key, const uint8_t* blocks, size_t count) {
  for (; count > 0; count--, blocks += 8) {
    sum = __riscv_snow_v3ghash(sum, key, load(blocks, 8), GROUP_BYTES);
  }
  return sum;
}

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  const lanes zeros = in_every_lane(0), key = in_every_lane(p);
  const uint8_t *next = message, *const end = message + bits / 64 * 8;
  lanes sum = zeros;
  if (end - next >= 2 * (ptrdiff_t)ROW_BYTES) {
    lanes power = key, sums = zeros;
    UNROLLED for (int n = 1; n < LANES; n *= 2) {
      power = __riscv_snow_v3ghash(zeros, power, power, ROW_BYTES);
    }
    lanes row = load(next, ROW_BYTES);
    for (next += ROW_BYTES; end - next >= ROW_BYTES; next += ROW_BYTES) {
      const lanes following = load(next, ROW_BYTES);
      sums = __riscv_snow_v3ghash(sums, power, row, ROW_BYTES);
      row = following;
    }
    uint8_t shrunk[ROW_BYTES];
    __riscv_vse8(shrunk, __riscv_vxor(sums, row, ROW_BYTES), ROW_BYTES);
    sum = absorb(sum, key, shrunk, LANES);
  }
  sum = absorb(sum, key, next, (size_t)(end - next) / 8);
  if (bits % 64) {
    sum = __riscv_snow_v3ghash(sum, key, in_every_lane(uia2_partial_block(message, bits)),
                               GROUP_BYTES);
  }
  sum = __riscv_snow_v3ghash(sum, in_every_lane(q), in_every_lane(bits), GROUP_BYTES);
  return swap64(__riscv_vmv_x(__riscv_vreinterpret_u64m4(sum)));
}
