// SNOW 3G in plain C, on its ten tables. It knows of no custom instruction.
#include "snow3g/snow3g.h"
#include "snow_tables.h"

enum { CELLS = 16 };

typedef uint32_t MAY_ALIAS word;

typedef struct MAY_ALIAS {
  uint32_t s[CELLS], r1, r2, r3;
} cipher;

static const uint32_t s1[4][256] = {S1_TABLES}, s2[4][256] = {S2_TABLES};
static const uint32_t mul_alpha[256] = MUL_ALPHA_TABLE, div_alpha[256] = DIV_ALPHA_TABLE;

INLINE uint32_t substitute(const uint32_t t[4][256], uint32_t w) {
  return t[0][w & 0xFF] ^ t[1][w >> 8 & 0xFF] ^ t[2][w >> 16 & 0xFF] ^ t[3][w >> 24];
}

// The LFSR is a ring, which starts at cell t. Returns a word of keystream.
INLINE uint32_t clock_once(cipher* c, unsigned t, bool feeds_back) {
  const uint32_t s0 = c->s[t % CELLS], s11 = c->s[(t + 11) % CELLS];
  const uint32_t f = (c->s[(t + 15) % CELLS] + c->r1) ^ c->r2;
  const uint32_t r = c->r2 + (c->r3 ^ c->s[(t + 5) % CELLS]);
  c->r3 = substitute(s2, c->r2);
  c->r2 = substitute(s1, c->r1);
  c->r1 = r;
  const uint32_t times_alpha = s0 << 8 ^ mul_alpha[s0 >> 24];
  const uint32_t over_alpha = s11 >> 8 ^ div_alpha[s11 & 0xFF];
  c->s[t % CELLS] = times_alpha ^ c->s[(t + 2) % CELLS] ^ over_alpha ^ (feeds_back ? f : 0);
  return f ^ s0;
}

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  cipher c;
  snow3g_load_lfsr(c.s, key, iv);
  c.r1 = c.r2 = c.r3 = 0;
  _Pragma("GCC unroll 1") for (int turn = 0; turn < 2; turn++) {
    UNROLLED for (unsigned t = 0; t < CELLS; t++) clock_once(&c, t, true);
  }
  clock_once(&c, 0, false);
  *(cipher*)state = c;
}

NOINLINE void xor_blocks(cipher* state, const word* in, word* out, size_t blocks) {
  cipher c = *state;
  for (; blocks > 0; blocks--, in += CELLS, out += CELLS) {
    UNROLLED for (unsigned i = 0; i < CELLS; i++) {
      out[i] = in[i] ^ __builtin_bswap32(clock_once(&c, i + 1, false));
    }
  }
  *state = c;
}

// It takes whole blocks of keystream, so a further call would not go on where this one ended.
void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  word block[CELLS];
  const size_t blocks = ((uintptr_t)in | (uintptr_t)out) % sizeof(word) ? 0 : bytes / sizeof block;
  xor_blocks((cipher*)state, (const word*)in, (word*)out, blocks);
  for (size_t at = blocks * sizeof block; at < bytes; at += sizeof block) {
    const size_t part = smaller(bytes - at, sizeof block);
    copy_bytes((uint8_t*)block, in + at, part);
    xor_blocks((cipher*)state, block, block, 1);
    copy_bytes(out + at, (const uint8_t*)block, part);
  }
}
