// zuc.h's functions for any RISC-V core. The LFSR needs only 32-bit arithmetic.
#include "software/zuc.h"

#ifndef ZUC_ASSEMBLY

enum { PRIME = 0x7FFFFFFF, RING = 16 };

#ifdef ZUC_HASHES
enum { FIRST_CLOCK = 34 };  // after zuc_initialise
#else
enum { FIRST_CLOCK = 33 };
#endif

INLINE uint32_t rotated(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

INLINE uint32_t times_power_of_two(uint32_t cell, int exponent) {
  return (cell << exponent | cell >> (31 - exponent)) & PRIME;
}

INLINE uint32_t add_cells(uint32_t a, uint32_t b) { return ((a + b) & PRIME) + ((a + b) >> 31); }

// Multiplies by (1 + x^first)(1 + x^second) + x^alone, which is L1 or L2, and then substitutes.
INLINE uint32_t mixed(uint32_t word, int first, int second, int alone) {
  const uint32_t product = word ^ rotated(word, first);
  word = product ^ rotated(product, second) ^ rotated(word, alone);
  uint32_t result = 0;
  UNROLLED for (int i = 0; i < 4; i++) result ^= zuc_tables[256 * i + (uint8_t)(word >> 8 * i)];
  return result;
}

INLINE uint32_t halves(const uint32_t cells[RING], int index) {
  return cells[(index + 2) % RING] << 16 | cells[index % RING] >> 15;
}

// Returns the keystream word of clock t.
INLINE uint32_t clocked(zuc* state, int t, bool initial) {
  uint32_t* s = state->cells;
  const uint32_t s0 = s[t % RING], s15 = s[(t + 15) % RING];
  const uint32_t x0 = s15 >> 15 << 16 | (uint16_t)s[(t + 14) % RING];
  const uint32_t w = (x0 ^ state->r1) + state->r2, z = w ^ halves(s, t);
  const uint32_t w1 = state->r1 + halves(s, t + 9), w2 = state->r2 ^ halves(s, t + 5);
  state->r1 = mixed(w1 << 16 | w2 >> 16, 10, 24, 18);
  state->r2 = mixed(w2 << 16 | w1 >> 16, 8, 14, 30);
  uint32_t sum = add_cells(s0, times_power_of_two(s0, 8));
  sum = add_cells(sum, times_power_of_two(s[(t + 4) % RING], 20));
  sum = add_cells(sum, times_power_of_two(s[(t + 10) % RING], 21));
  sum = add_cells(sum, times_power_of_two(s[(t + 13) % RING], 17));
  sum = add_cells(sum, times_power_of_two(s15, 15));
  s[t % RING] = initial ? add_cells(sum, w >> 1) : sum;
  return z;
}

void zuc_initialise(zuc* state) {
  for (int pass = 0; pass < 2; pass++) {
    UNROLLED for (int t = 0; t < RING; t++) clocked(state, t, true);
  }
  UNROLLED for (int t = 2 * RING; t < FIRST_CLOCK; t++) {
    state->window = (uint64_t)clocked(state, t, false) << 32;
  }
}

// Unrolled, with an exit at each clock, this takes clang 19 many minutes to compile.
void zuc_last_words(zuc* restrict state, uint32_t* restrict words, size_t count) {
  for (size_t i = 0; i < count; i++)
    words[i] = clocked(state, (int)((FIRST_CLOCK + i) % RING), false);
}

INLINE void use_word(zuc* state, zuc_text* text, uint32_t z) {
#ifdef ZUC_HASHES
  state->window |= z;
  UNROLLED for (int i = 0; i < 4; i++, state->window <<= 8) state->buckets[text[i]] ^=
      state->window;
#else
  (void)state;
  typedef uint32_t MAY_ALIAS text_word;
  *(text_word*)text ^= (rotated(z, 8) & 0x00FF00FF) | (rotated(z, 24) & 0xFF00FF00);
#endif
}

void zuc_blocks(zuc* restrict state, zuc_text* text, size_t bytes) {
  for (const uint8_t* end = text + bytes; text != end;) {
    UNROLLED for (int t = FIRST_CLOCK; t < FIRST_CLOCK + RING; t++, text += 4) {
      use_word(state, text, clocked(state, t, false));
    }
  }
}

#endif
