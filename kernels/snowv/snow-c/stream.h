// One stream on Xsnowv, with intrinsics. Every operand is one 256-bit element group, at LMUL 2 so
// that it fits VLEN 128.
#pragma once

#include "common/groups.h"
#include "step.h"

static const size_t kPartWords = GROUP;

INLINE vuint32m2_t load_bytes(const void* bytes, size_t count) {
  return __riscv_vreinterpret_u32m2(__riscv_vle8_v_u8m2(bytes, count));
}

INLINE vuint32m2_t load_padded(const void* bytes, size_t count) {
  const vuint8m2_t zeros = __riscv_vmv_v_x_u8m2(0, CHUNK_BYTES);
  return __riscv_vreinterpret_u32m2(__riscv_vle8_tu(zeros, (const uint8_t*)bytes, count));
}

#define EACH_CHUNK(X, use) \
  X(0, use) X(1, use) X(2, use) X(3, use) X(4, use) X(5, use) X(6, use) X(7, use)
enum { ITERATION_BYTES = 8 * CHUNK_BYTES };

#define LOAD_CHUNK(i, use) \
  vuint32m2_t text##i = __riscv_vle32_v_u32m2((const uint32_t*)in + (i) * kPartWords, GROUP);
#define ENCRYPT_AND_USE(i, use)  \
  ENCRYPT_CHUNK(text##i, GROUP); \
  use(text##i);
#define STORE_CHUNK(i, use) __riscv_vse32((uint32_t*)out + (i) * kPartWords, text##i, GROUP);

// Advances `in`, `out` and `bytes`, but leaves `kept` bytes or more, and runs `use` on each chunk
// of output. Aligned words need no change of SEW. The loads come first, since `out` may be `in`.
#define ENCRYPT_ALIGNED(use, kept)                                             \
  if (((uintptr_t)in | (uintptr_t)out) % 4 == 0) {                             \
    while (bytes >= ITERATION_BYTES + (kept)) {                                \
      EACH_CHUNK(LOAD_CHUNK, use);                                             \
      EACH_CHUNK(ENCRYPT_AND_USE, use);                                        \
      EACH_CHUNK(STORE_CHUNK, use);                                            \
      in += ITERATION_BYTES, out += ITERATION_BYTES, bytes -= ITERATION_BYTES; \
    }                                                                          \
  }
