// SNOW 3G as the standard defines it, with MULxPOW's recursion turned into a loop.
#include "snow3g.h"
#include "snow_tables.h"

typedef struct MAY_ALIAS {
  uint32_t s[16], r1, r2, r3;
} cipher;

static const uint8_t aes_box[256] = AES_BOX, sq_box[256] = SQ_BOX;
static const uint8_t mul_alpha_exponents[4] = MUL_ALPHA_EXPONENTS;
static const uint8_t div_alpha_exponents[4] = DIV_ALPHA_EXPONENTS;

static uint8_t mul_x(uint8_t v, uint8_t c) { return (uint8_t)(v & 0x80 ? v << 1 ^ c : v << 1); }

static uint8_t mul_x_pow(uint8_t v, int i, uint8_t c) {
  for (; i > 0; i--) v = mul_x(v, c);
  return v;
}

static uint32_t word(uint8_t w0, uint8_t w1, uint8_t w2, uint8_t w3) {
  return load_be32((const uint8_t[]){w0, w1, w2, w3});
}

NOINLINE uint32_t times_beta_powers(uint8_t c, const uint8_t exponents[4]) {
  uint32_t product = 0;
  for (int i = 0; i < 4; i++) product = product << 8 | mul_x_pow(c, exponents[i], BETA_REDUCTION);
  return product;
}

NOINLINE uint32_t substitute(uint32_t w, const uint8_t box[256], uint8_t c) {
  const uint8_t w0 = box[w >> 24], w1 = box[w >> 16 & 0xFF], w2 = box[w >> 8 & 0xFF],
                w3 = box[w & 0xFF];
  return word(mul_x(w0, c) ^ w1 ^ w2 ^ mul_x(w3, c) ^ w3,  //
              mul_x(w0, c) ^ w0 ^ mul_x(w1, c) ^ w2 ^ w3,  //
              w0 ^ mul_x(w1, c) ^ w1 ^ mul_x(w2, c) ^ w3,  //
              w0 ^ w1 ^ mul_x(w2, c) ^ w2 ^ mul_x(w3, c));
}

NOINLINE uint32_t clock_fsm(cipher* c) {
  const uint32_t f = (c->s[15] + c->r1) ^ c->r2;
  const uint32_t r = c->r2 + (c->r3 ^ c->s[5]);
  c->r3 = substitute(c->r2, sq_box, SQ_REDUCTION);
  c->r2 = substitute(c->r1, aes_box, AES_REDUCTION);
  c->r1 = r;
  return f;
}

// `f` is zero in keystream mode.
NOINLINE void clock_lfsr(cipher* c, uint32_t f) {
  const uint32_t v = c->s[0] << 8 ^ times_beta_powers(c->s[0] >> 24, mul_alpha_exponents) ^
                     c->s[2] ^ c->s[11] >> 8 ^
                     times_beta_powers(c->s[11] & 0xFF, div_alpha_exponents) ^ f;
  for (int i = 0; i < 15; i++) c->s[i] = c->s[i + 1];
  c->s[15] = v;
}

static uint32_t next_word(cipher* c) {
  const uint32_t z = clock_fsm(c) ^ c->s[0];
  clock_lfsr(c, 0);
  return z;
}

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  cipher* const c = (cipher*)state;
  snow3g_load_lfsr(c->s, key, iv);
  c->r1 = c->r2 = c->r3 = 0;
  for (int i = 0; i < 32; i++) clock_lfsr(c, clock_fsm(c));
  next_word(c);
}

void snow3g_last_words(snow_state* state, uint32_t* z, size_t count) {
  for (size_t i = 0; i < count; i++) z[i] = next_word((cipher*)state);
}

void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  uint8_t z[4];
  for (size_t i = 0; i < bytes; i++) {
    if (i % 4 == 0) store_be32(z, next_word((cipher*)state));
    out[i] = in[i] ^ z[i % 4];
  }
}
