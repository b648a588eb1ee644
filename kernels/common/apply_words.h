// XORs keystream words onto a message, big-endian, at any alignment.
#pragma once

#include <riscv_vector.h>

#include "bytes.h"
#include "reverse_bytes.h"

// Takes the first ceil(bytes / 4) words.
INLINE void apply_words(vuint32m4_t words, const uint8_t* in, uint8_t* out, size_t bytes) {
  const vuint8m4_t text = __riscv_vle8_v_u8m4(in, bytes);
#ifdef __riscv_zvbb
  const vuint8m4_t z = __riscv_vreinterpret_u8m4(__riscv_vrev8(words, (bytes + 3) / 4));
#else
  const vuint8m4_t z = reverse_bytes(__riscv_vreinterpret_u8m4(words), 4);
#endif
  __riscv_vse8(out, __riscv_vxor(text, z, bytes), bytes);
}

// Returns `count` keystream words, from word `at`.
typedef vuint32m4_t word_source(const void* context, size_t at, size_t count);

INLINE void apply_all_words(word_source* source, const void* context, const uint8_t* in,
                            uint8_t* out, size_t bytes) {
  const size_t most = __riscv_vsetvlmax_e32m4();
  size_t at = 0;
  for (; 4 * (at + most) <= bytes; at += most) {
    apply_words(source(context, at, most), in + 4 * at, out + 4 * at, 4 * most);
  }
  const size_t rest = bytes - 4 * at;
  if (rest) apply_words(source(context, at, (rest + 3) / 4), in + 4 * at, out + 4 * at, rest);
}
