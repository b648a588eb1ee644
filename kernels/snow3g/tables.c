// SNOW 3G on the paper's ten 1 KB tables: four each for S1 and S2, and MULalpha and DIValpha.
// tables_clocks.S does whole laps of sixteen clocks.
#include "snow3g.h"
#include "snow_tables.h"

typedef struct MAY_ALIAS {
  uint32_t s[16], r1, r2, r3;
} cipher;

enum { S1 = 0, S2 = 4, MUL_ALPHA = 8, DIV_ALPHA = 9, LAP_BYTES = 64, STRETCH_BYTES = 2048 };

_Alignas(64) const uint32_t snow3g_tables[10][256] = {S1_TABLES, S2_TABLES, MUL_ALPHA_TABLE,
                                                      DIV_ALPHA_TABLE};

void snow3g_tables_initialise(cipher* c);
void snow3g_tables_clock(cipher* c, uint64_t* z, size_t bytes);

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  cipher* const c = (cipher*)state;
  snow3g_load_lfsr(c->s, key, iv);
  c->r1 = c->r2 = c->r3 = 0;
  snow3g_tables_initialise(c);
}

INLINE uint32_t substitute(const uint32_t t[4][256], uint32_t w) {
  return (t[0][w & 0xFF] ^ t[1][w >> 8 & 0xFF]) ^ (t[2][w >> 16 & 0xFF] ^ t[3][w >> 24]);
}

// The window slides over the FSM's place in the state, and on into the unused rest.
void snow3g_last_words(snow_state* state, uint32_t* z, size_t count) {
  typedef uint32_t MAY_ALIAS cell;
  const cipher* const c = (cipher*)state;
  uint32_t r1 = c->r1, r2 = c->r2, r3 = c->r3;
  for (cell *s = (cell*)state, *const end = s + count; s != end; s++) {
    const uint32_t s0 = s[0], s11 = s[11], r = r2 + (r3 ^ s[5]), word = (s[15] + r1) ^ r2 ^ s0;
    r3 = substitute(snow3g_tables + S2, r2);
    r2 = substitute(snow3g_tables + S1, r1);
    r1 = r;
    s[16] = s0 << 8 ^ snow3g_tables[MUL_ALPHA][s0 >> 24] ^ s[2] ^ s11 >> 8 ^
            snow3g_tables[DIV_ALPHA][s11 & 0xFF];
    *z++ = word;
  }
}

// Applies whole laps of keystream, whose words are still in the processor's byte order.
INLINE void apply(const uint64_t* z, const uint8_t* in, uint8_t* out, size_t bytes, bool aligned) {
  for (const uint8_t* const end = in + bytes; in != end;
       in += LAP_BYTES, out += LAP_BYTES, z += 8) {
    uint64_t text[8];
    UNROLLED for (size_t i = 0; i < 8; i++) text[i] = load_le64(in + 8 * i, aligned) ^ swap64(z[i]);
    UNROLLED for (size_t i = 0; i < 8; i++) store_le64(out + 8 * i, text[i], aligned);
  }
}

NOINLINE void apply_misaligned(const uint64_t* z, const uint8_t* in, uint8_t* out, size_t bytes) {
  apply(z, in, out, bytes, false);
}

void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  uint64_t z[STRETCH_BYTES / 8];
  while (bytes >= LAP_BYTES) {
    const size_t part = smaller(bytes - bytes % LAP_BYTES, STRETCH_BYTES);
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
