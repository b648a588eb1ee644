// The texts of streams that are encrypted together.
#pragma once

#include "bytes.h"

enum { SORTED_AT_ONCE = 64 };

typedef struct {
  const uint8_t* in;
  uint8_t* out;
  size_t bytes;
  const void* job;
} stream_text;

// Adds a text to the `count` before it, and keeps them in order of falling length.
INLINE void insert_by_length(stream_text* texts, size_t count, stream_text text) {
  for (; count > 0 && texts[count - 1].bytes < text.bytes; count--) texts[count] = texts[count - 1];
  texts[count] = text;
}
