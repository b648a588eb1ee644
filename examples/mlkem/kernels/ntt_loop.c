// The NTT in the three loops of FIPS 203's Algorithm 9, which is the least code.
#include <riscv_kem.h>

#include "common/bytes.h"
#include "kem_constants.h"

typedef uint32_t MAY_ALIAS pair;

#ifdef POST_INCREMENT
#define NEXT(pointer) __riscv_kem_lwpi(&(pointer))
#else
#define NEXT(pointer) (*(pointer)++)
#endif

static const uint32_t zetas[128] = {ZETAS};

void ntt(int16_t f[256]) {
  pair aligned[128];
  const bool is_aligned = (uintptr_t)f % sizeof(pair) == 0;
  pair* const pairs = is_aligned ? (pair*)f : __builtin_memcpy(aligned, f, sizeof aligned);
  const uint32_t* next_zeta = zetas + 1;
  _Pragma("GCC unroll 1") for (size_t distance = 64; distance > 0; distance /= 2) {
    for (pair *low = pairs, *high; low != pairs + 128; low = high) {
      const uint32_t zeta = NEXT(next_zeta);
      const pair* const end = high = low + distance;
      _Pragma("GCC unroll 1") do {
        uint32_t a = NEXT(low), b = NEXT(high);
        __riscv_kem_butterflies(&a, &b, zeta);
        low[-1] = a, high[-1] = b;
      }
      while (low != end);
    }
  }
  if (!is_aligned) __builtin_memcpy(f, aligned, sizeof aligned);
}
