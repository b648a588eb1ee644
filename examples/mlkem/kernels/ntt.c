// ML-KEM's NTT in two passes, of four layers and of three. A pass keeps sixteen values in
// registers.
#include "common/bytes.h"
#include "kem_constants.h"

#ifdef __riscv_xkem
#include <riscv_kem.h>

static const uint32_t zetas[128] = {ZETAS};

#ifdef IN_PAIRS
typedef uint32_t MAY_ALIAS item;
#define BUTTERFLY __riscv_kem_butterflies
#else
typedef int16_t item;
#define BUTTERFLY __riscv_kem_butterfly
#endif

INLINE void butterfly(uint32_t* a, uint32_t* b, uint32_t zeta) { BUTTERFLY(a, b, zeta); }
INLINE void last_butterfly(uint32_t* a, uint32_t* b, uint32_t zeta) { BUTTERFLY(a, b, zeta); }
enum { kOffset = 0 };

#else
// Plantard's reduction needs only the low halves of products, which take this core one cycle.
// Sums are left unreduced until the end.
typedef int16_t item;

static const uint32_t zetas[128] = {PLANTARD_ZETAS};

// `margin` is 8 if the product may stand for a negative number, and otherwise 1.
INLINE uint32_t reduced(uint32_t product, uint32_t margin) {
  uint32_t high = (product >> 16) + margin;
  __asm__("" : "+r"(high));  // or the compiler would add after multiplying, from a register
  return high * MODULUS >> 16;
}

INLINE void butterfly(uint32_t* a, uint32_t* b, uint32_t zeta) {
  const uint32_t t = reduced(*b * zeta, 8);
  *b = *a - t;
  *a += t;
}

// The reduction is linear, so it can follow the sum and the difference, and serve as their last.
INLINE void last_butterfly(uint32_t* a, uint32_t* b, uint32_t zeta) {
  const uint32_t whole = *a * (uint32_t)PLANTARD_ONE, t = *b * zeta;
  *a = reduced(whole + t, 1);
  *b = reduced(whole - t, 1);
}

// Added before the last pass, it reaches every result, and keeps each positive.
enum { kOffset = 64 * MODULUS };
#endif

enum { kItems = 256 * sizeof(int16_t) / sizeof(item), kBlockItems = kItems / 16 };

// `first` is the first block's zeta.
INLINE void layer(uint32_t* values, int count, int distance, const uint32_t* first, bool is_last) {
  uint32_t zeta = 0;
  UNROLLED for (int i = 0; i < 8; i++) {
    if (i >= count / 2) continue;
    // It is loaded each time, since no register is left to hold it.
    if (i % distance == 0) zeta = *(const volatile uint32_t*)&first[i / distance];
    uint32_t *const a = &values[i + i / distance * distance], *const b = a + distance;
    is_last ? last_butterfly(a, b, zeta) : butterfly(a, b, zeta);
  }
}

INLINE void transform(item* items) {
  uint32_t values[16];
  _Pragma("GCC unroll 1") for (item* column = items; column != items + kBlockItems; column++) {
    UNROLLED for (size_t i = 0; i < 16; i++) values[i] = column[i * kBlockItems];
    UNROLLED for (int n = 0; n < 4; n++) layer(values, 16, 8 >> n, zetas + (1 << n), false);
    UNROLLED for (size_t i = 0; i < 16; i++) column[i * kBlockItems] = (item)values[i];
  }
  _Pragma("GCC unroll 1") for (size_t block = 0; block < 16; block++, items += kBlockItems) {
    UNROLLED for (int i = 0; i < kBlockItems; i++) values[i] = items[i];
    UNROLLED for (int i = 0; i < kBlockItems / 8; i++) values[i] += kOffset;
    UNROLLED for (int n = 0; n < 3; n++) {
      layer(values, kBlockItems, kBlockItems / 2 >> n, zetas + ((16 + block) << n), n == 2);
    }
    UNROLLED for (int i = 0; i < kBlockItems; i++) items[i] = (item)values[i];
  }
}

void ntt(int16_t f[256]) {
  if ((uintptr_t)f % sizeof(item) == 0) {
    transform((item*)f);
    return;
  }
  item aligned[kItems];
  __builtin_memcpy(aligned, f, sizeof aligned);
  ntt((int16_t*)aligned);
  __builtin_memcpy(f, aligned, sizeof aligned);
}
