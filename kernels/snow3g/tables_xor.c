// Scalar SNOW 3G: applies the unrolled blocks of sixteen clocks that tables_clocks.S makes.
#include "tables.h"

enum { UNROLLED_BYTES = 64, WINDOW_BYTES = 2048 };

void snow3g_tables_clock(cipher* c, uint64_t* z, size_t bytes);

// Applies whole unrolled blocks of keystream, whose words are still in the processor's byte order.
INLINE void apply(const uint64_t* z, const uint8_t* in, uint8_t* out, size_t bytes, bool aligned) {
  for (const uint8_t* const end = in + bytes; in != end;
       in += UNROLLED_BYTES, out += UNROLLED_BYTES, z += 8) {
    uint64_t text[8];
    UNROLLED for (size_t i = 0; i < 8; i++) text[i] = load_le64(in + 8 * i, aligned) ^ swap64(z[i]);
    UNROLLED for (size_t i = 0; i < 8; i++) store_le64(out + 8 * i, text[i], aligned);
  }
}

NOINLINE void apply_misaligned(const uint64_t* z, const uint8_t* in, uint8_t* out, size_t bytes) {
  apply(z, in, out, bytes, false);
}

void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  uint64_t z[WINDOW_BYTES / 8];
  while (bytes >= UNROLLED_BYTES) {
    const size_t part = smaller(bytes - bytes % UNROLLED_BYTES, WINDOW_BYTES);
    snow3g_tables_clock((cipher*)state, z, part);
    if (word_aligned(in) && word_aligned(out)) {
      apply(z, in, out, part, true);
    } else {
      apply_misaligned(z, in, out, part);
    }
    in += part, out += part, bytes -= part;
  }
  if (bytes == 0) return;

  uint32_t words[17];
  snow3g_last_words(state, words, (bytes + 3) / 4);
  words[(bytes + 3) / 4] = 0;
  for (size_t at = 0; at < bytes; at += 8) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it miscounts the words
    const uint64_t keystream = swap64((uint64_t)words[at / 4] << 32 | words[at / 4 + 1]);
    xor_bytes(out + at, in + at, &keystream, smaller(bytes - at, 8));
  }
}
