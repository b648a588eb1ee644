// UIA2's hash on the ratified 64-bit carry-less multiplies. Needs V, Zbc, Zvbb and Zvbc.
//
// With n lanes, each runs Horner's rule on every n-th block with P^n, and keeps its sum unreduced.
// That shrinks the message to n blocks with the same hash, and halving n shrinks it to one.
#include <riscv_bitmanip.h>
#include <riscv_vector.h>

#include "lane_field.h"

typedef elements lanes;

enum { MAX_LEVELS = 6, AGGREGATE_FROM = 4 };  // 64 lanes; the break-even, in rounds

// As reduce_lanes does.
INLINE uint64_t reduce(uint64_t low, uint64_t high) {
  return low ^ __riscv_clmul_64(high ^ __riscv_clmulh_64(high, UIA2_REDUCTION), UIA2_REDUCTION);
}

INLINE uint64_t multiply(uint64_t a, uint64_t b) {
  return reduce(__riscv_clmul_64(a, b), __riscv_clmulh_64(a, b));
}

INLINE lanes load_blocks(const uint8_t* bytes, size_t n) {
  return __riscv_vrev8(__riscv_vreinterpret_u64m4(__riscv_vle8_v_u8m4(bytes, 8 * n)), n);
}

INLINE void add_product(lanes* low, lanes* high, lanes factor, uint64_t key, size_t n) {
  const lanes low_part = __riscv_vclmul(factor, key, n),
              high_part = __riscv_vclmulh(factor, key, n);
  *low = __riscv_vxor(*low, low_part, n);
  *high = __riscv_vxor(*high, high_part, n);
}

// Takes in `rounds` rounds, `width` at a time. keys[i] is P to the power (i + 1) * n.
INLINE const uint8_t* take_rounds(lanes* low, lanes* high, const uint64_t* keys, size_t width,
                                  const uint8_t* next, size_t rounds, size_t n) {
  const uint64_t key = keys[width - 1], key_for_high = multiply(key, UIA2_REDUCTION);
  for (; rounds >= width; rounds -= width, next += 8 * n * width) {
    const lanes old_low = *low, old_high = *high;
    *low = __riscv_vclmul(old_low, key, n), *high = __riscv_vclmulh(old_low, key, n);
    add_product(low, high, old_high, key_for_high, n);
    UNROLLED for (size_t i = 0; i + 1 < width; i++) {
      add_product(low, high, load_blocks(next + 8 * n * i, n), keys[width - 2 - i], n);
    }
    *low = __riscv_vxor(*low, load_blocks(next + 8 * n * (width - 1), n), n);
  }
  return next;
}

// Returns one block that hashes as these do, of which there is at least one.
INLINE uint64_t shrink(uint64_t p, const uint8_t* next, size_t count) {
  uint64_t squares[MAX_LEVELS + 1];
  squares[0] = p;
  size_t n = 1, level = 0;
  for (; n < smaller(count, __riscv_vsetvlmax_e64m4()) && level < MAX_LEVELS; n *= 2, level++) {
    squares[level + 1] = multiply(squares[level], squares[level]);
  }

  // Leading zeros change nothing, so the first round takes the odd blocks.
  const size_t first = ((count - 1) & (n - 1)) + 1;
  size_t rounds = (count - first) >> level;
  lanes sum = __riscv_vslideup(__riscv_vmv_v_x_u64m4(0, n), load_blocks(next, first), n - first, n);
  next += 8 * first;
  if (rounds > 0) {
    lanes high = __riscv_vmv_v_x_u64m4(0, n);
    uint64_t keys[4] = {squares[level]};
    if (rounds >= AGGREGATE_FROM) {
      keys[1] = multiply(keys[0], keys[0]);
      keys[2] = multiply(keys[1], keys[0]), keys[3] = multiply(keys[1], keys[1]);
      next = take_rounds(&sum, &high, keys, 4, next, rounds, n);
      rounds %= 4;
    }
    take_rounds(&sum, &high, keys, 1, next, rounds, n);
    sum = reduce_lanes(sum, high, n);
  }

  while (level-- > 0) {
    n /= 2;
    const lanes high = __riscv_vclmulh(sum, squares[level], n);
    const lanes low = __riscv_vclmul(sum, squares[level], n);
    sum = reduce_lanes(__riscv_vxor(low, __riscv_vslidedown(sum, n, n), n), high, n);
  }
  return __riscv_vmv_x(sum);
}

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  uint64_t sum = bits >= 64 ? multiply(shrink(p, message, bits / 64), p) : 0;
  if (bits % 64) sum = multiply(sum ^ uia2_partial_block(message, bits), p);
  return multiply(sum ^ bits, q);
}
