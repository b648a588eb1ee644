// UIA2's hash in the standard's functions. KEY_TABLES adds its eight tables of multiples of P.
#include "uia2/uia2.h"

INLINE uint64_t times_x(uint64_t v) { return v << 1 ^ (v >> 63 ? UIA2_REDUCTION : 0); }

// Each bit of p starts its own chain of doublings from v.
NOINLINE uint64_t mul64(uint64_t v, uint64_t p) {
  uint64_t product = 0;
  for (int bit = 0; p != 0; bit++, p >>= 1) {
    if (p % 2 == 0) continue;
    uint64_t multiple = v;
    for (int i = 0; i < bit; i++) multiple = times_x(multiple);
    product ^= multiple;
  }
  return product;
}

#ifdef KEY_TABLES
NOINLINE void pre_mul_p(uint64_t tables[8][256], uint64_t p) {
  for (uint64_t(*table)[256] = tables; table != tables + 8; table++) {
    (*table)[0] = 0;
    for (int bit = 1; bit < 256; bit *= 2, p = times_x(p)) {
      for (int lower = 0; lower < bit; lower++) (*table)[bit + lower] = (*table)[lower] ^ p;
    }
  }
}

NOINLINE uint64_t mul_p(uint64_t tables[8][256], uint64_t v) {
  uint64_t product = 0;
  UNROLLED for (int i = 0; i < 8; i++) product ^= tables[i][v >> 8 * i & 0xFF];
  return product;
}
#define TIMES_P(v) mul_p(tables, v)
#else
#define TIMES_P(v) mul64(v, p)
#endif

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
#ifdef KEY_TABLES
  uint64_t tables[8][256];
  pre_mul_p(tables, p);
#endif
  uint64_t sum = 0;
  const bool aligned = word_aligned(message);
  for (size_t i = 0; i < bits / 64; i++) sum = TIMES_P(sum ^ load_be64(message + 8 * i, aligned));
  if (bits % 64) sum = TIMES_P(sum ^ uia2_partial_block(message, bits));
  return mul64(sum ^ bits, q);
}
