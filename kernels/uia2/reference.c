// UIA2's hash as the standard defines it, with MUL64xPOW's recursion turned into a loop.
#include "uia2.h"

static uint64_t mul64_x(uint64_t v) { return v >> 63 ? v << 1 ^ UIA2_REDUCTION : v << 1; }

static uint64_t mul64_x_pow(uint64_t v, int i) {
  for (; i > 0; i--) v = mul64_x(v);
  return v;
}

NOINLINE uint64_t mul64(uint64_t v, uint64_t p) {
  uint64_t product = 0;
  for (int i = 0; i < 64; i++) {
    if (p >> i & 1) product ^= mul64_x_pow(v, i);
  }
  return product;
}

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  uint64_t sum = 0;
  for (size_t i = 0; i < bits / 64; i++) sum = mul64(sum ^ load_be64(message + 8 * i, false), p);
  if (bits % 64) sum = mul64(sum ^ uia2_partial_block(message, bits), p);
  return mul64(sum ^ bits, q);
}
