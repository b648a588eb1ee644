// The two library functions that a C compiler may call unasked. Any other is picolibc's.
#include "common/bytes.h"

void* memcpy(void* restrict to, const void* restrict from, size_t bytes) {
  copy_bytes(to, from, bytes);
  return to;
}

void* memset(void* to, int value, size_t bytes) {
  uint8_t* const out = to;
  size_t i = 0;
  if (word_aligned(out)) {
    for (; i + 8 <= bytes; i += 8) *(buffer_word*)(out + i) = (uint8_t)value * 0x0101010101010101U;
  }
  for (; i < bytes; i++) out[i] = (uint8_t)value;
  return to;
}
