// Zbkc's carry-less multiplies, on whole registers.
#pragma once

#include "bytes.h"

#if defined __clang__ && __riscv_xlen == 64  // so that it knows their latency
#define CARRYLESS(name) \
  INLINE uintptr_t name(uintptr_t a, uintptr_t b) { return __builtin_riscv_##name##_64(a, b); }
#else  // GCC 12 has no intrinsics for them
#define CARRYLESS(name)                                           \
  INLINE uintptr_t name(uintptr_t a, uintptr_t b) {               \
    uintptr_t result;                                             \
    __asm__(#name " %0, %1, %2" : "=r"(result) : "r"(a), "r"(b)); \
    return result;                                                \
  }
#endif

CARRYLESS(clmul)
CARRYLESS(clmulh)
