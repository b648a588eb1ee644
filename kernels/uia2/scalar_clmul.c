// UIA2's hash on the scalar carry-less multiplies of Zbkc, for RV32 and RV64.
//
// Several blocks are multiplied by falling powers of P, and only their sum is reduced.
#include "common/aligned_blocks.h"
#include "common/clmul.h"
#include "uia2.h"

enum { POWERS_FROM = 8 };  // with fewer blocks, they cost more than they save

#if __riscv_xlen == 64

enum { AT_ONCE = 8 };  // blocks

typedef struct {
  uint64_t low, high;
} product_sum;

INLINE void add_product(product_sum* sum, uint64_t a, uint64_t b) {
  sum->low ^= clmul(a, b), sum->high ^= clmulh(a, b);
}

// What is left of the high half after its first product has 4 bits, so the second fits.
INLINE uint64_t reduced(product_sum sum) {
  return sum.low ^ clmul(sum.high ^ clmulh(sum.high, UIA2_REDUCTION), UIA2_REDUCTION);
}

#else

enum { AT_ONCE = 4 };

// By Karatsuba's method: the products of the low halves, of the high ones, and of their sums.
typedef struct {
  uint32_t low[3], high[3];
} product_sum;

INLINE void add_product(product_sum* sum, uint64_t a, uint64_t b) {
  const uint32_t x[3] = {a, a >> 32, a ^ a >> 32}, y[3] = {b, b >> 32, b ^ b >> 32};
  UNROLLED for (size_t i = 0; i < 3; i++) {
    sum->low[i] ^= clmul(x[i], y[i]), sum->high[i] ^= clmulh(x[i], y[i]);
  }
}

INLINE uint64_t reduced(product_sum sum) {
  const uint32_t inner = sum.high[0] ^ sum.low[1], top = sum.high[1];
  const uint32_t second = inner ^ sum.low[0] ^ sum.low[2];
  const uint32_t third = inner ^ top ^ sum.high[2] ^ clmulh(top, UIA2_REDUCTION);
  const uint32_t high = second ^ clmul(top, UIA2_REDUCTION) ^ clmulh(third, UIA2_REDUCTION);
  return (uint64_t)high << 32 | (sum.low[0] ^ clmul(third, UIA2_REDUCTION));
}

#endif

INLINE uint64_t multiply(uint64_t a, uint64_t b) {
  product_sum product = {0};
  add_product(&product, a, b);
  return reduced(product);
}

// Horner's rule, `width` blocks at a time. powers[i] is P to the power i + 1.
INLINE uint64_t absorb(uint64_t sum, const uint64_t* powers, size_t width,
                       const buffer_word* blocks, const buffer_word* end) {
  for (; blocks != end; blocks += width) {
    product_sum products = {0};
    // The block that waits for the last sum comes last.
    UNROLLED for (size_t i = 0; i < width; i++) {
      const size_t at = width - 1 - i;
      add_product(&products, swap64(blocks[at]) ^ (at == 0 ? sum : 0), powers[i]);
    }
    sum = reduced(products);
  }
  return sum;
}

NOINLINE uint64_t absorb_blocks(uint64_t sum, uint64_t p, const buffer_word* blocks, size_t count) {
  const buffer_word* const end = blocks + count;
  if (count >= POWERS_FROM) {
    uint64_t powers[AT_ONCE] = {p};
    UNROLLED for (size_t i = 1; i < AT_ONCE; i++) {
      powers[i] = multiply(powers[i / 2], powers[(i - 1) / 2]);
    }
    sum = absorb(sum, powers, AT_ONCE, blocks, end - count % AT_ONCE);
    blocks = end - count % AT_ONCE;
  }
  return absorb(sum, &p, 1, blocks, end);
}

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  staging_area staging;
  uint64_t sum = 0;
  for (size_t done = 0, taken; done < bits / 64; done += taken) {
    const buffer_word* const blocks =
        aligned_blocks(staging, message + 8 * done, 8, bits / 64 - done, &taken);
    sum = absorb_blocks(sum, p, blocks, taken);
  }
  if (bits % 64) sum = multiply(sum ^ uia2_partial_block(message, bits), p);
  return multiply(sum ^ bits, q);
}
