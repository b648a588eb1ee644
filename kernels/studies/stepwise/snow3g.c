// SNOW 3G in the standard's functions, with each optimisation of the SDR and phone papers as a
// define. With none, it is the SDR paper's starting point.
//
//   RECURSIVE                                  MULxPOW calls itself, as in the standard
//   MUL_TABLE, DIV_TABLE, S1_TABLE, S2_TABLE   that function is looked up
//   LFSR=...                                   how the cells move; see lfsr.h
//   INLINED                                    no calls are left, and so no profile
#include "snow3g/snow3g.h"
#include "lfsr.h"
#include "snow_tables.h"

#ifdef INLINED
#define PART INLINE
#else
#define PART NOINLINE
#endif

typedef struct MAY_ALIAS {
  lfsr cells;
  uint32_t r1, r2, r3;
} cipher;

INLINE uint8_t mul_x(uint8_t v, uint8_t c) { return (uint8_t)(v & 0x80 ? v << 1 ^ c : v << 1); }

__attribute__((unused)) NOINLINE uint8_t mul_x_pow(uint8_t v, int i) {
#ifdef RECURSIVE
  return i == 0 ? v : mul_x(mul_x_pow(v, i - 1), BETA_REDUCTION);
#else
  for (; i > 0; i--) v = mul_x(v, BETA_REDUCTION);
  return v;
#endif
}

INLINE uint32_t times_beta_powers(uint8_t c, const uint8_t exponents[4]) {
  uint32_t product = 0;
  UNROLLED for (int i = 0; i < 4; i++) product = product << 8 | mul_x_pow(c, exponents[i]);
  return product;
}

INLINE uint32_t substitute_and_mix(uint32_t w, const uint8_t box[256], uint8_t c) {
  uint32_t mixed = 0;
  UNROLLED for (int i = 0; i < 4; i++) {
    const uint8_t own = box[w >> 8 * i & 0xFF], next = box[w >> 8 * ((i + 1) % 4) & 0xFF];
    const uint8_t rest = box[w >> 8 * ((i + 2) % 4) & 0xFF] ^ box[w >> 8 * ((i + 3) % 4) & 0xFF];
    mixed |= (uint32_t)(mul_x(own, c) ^ mul_x(next, c) ^ next ^ rest) << 8 * i;
  }
  return mixed;
}

INLINE uint32_t look_up_column(uint32_t w, const uint32_t t[4][256]) {
  return t[0][w & 0xFF] ^ t[1][w >> 8 & 0xFF] ^ t[2][w >> 16 & 0xFF] ^ t[3][w >> 24];
}

#ifdef MUL_TABLE
static const uint32_t mul_table[256] = MUL_ALPHA_TABLE;
#define MUL_ALPHA(c) mul_table[c]
#else
#define MUL_ALPHA(c) times_beta_powers(c, (const uint8_t[])MUL_ALPHA_EXPONENTS)
#endif

#ifdef DIV_TABLE
static const uint32_t div_table[256] = DIV_ALPHA_TABLE;
#define DIV_ALPHA(c) div_table[c]
#else
#define DIV_ALPHA(c) times_beta_powers(c, (const uint8_t[])DIV_ALPHA_EXPONENTS)
#endif

#ifdef S1_TABLE
static const uint32_t s1_tables[4][256] = {S1_TABLES};
#define S1(w) look_up_column(w, s1_tables)
#else
static const uint8_t aes_box[256] = AES_BOX;
#define S1(w) substitute_and_mix(w, aes_box, AES_REDUCTION)
#endif

#ifdef S2_TABLE
static const uint32_t s2_tables[4][256] = {S2_TABLES};
#define S2(w) look_up_column(w, s2_tables)
#else
static const uint8_t sq_box[256] = SQ_BOX;
#define S2(w) substitute_and_mix(w, sq_box, SQ_REDUCTION)
#endif

// Each phase has its own copies, so that a profile tells them apart.
#define DEFINE_PHASE(phase)                                                         \
  PART uint32_t s1_##phase(uint32_t w) { return S1(w); }                            \
  PART uint32_t s2_##phase(uint32_t w) { return S2(w); }                            \
  PART uint32_t mul_alpha_##phase(uint8_t c) { return MUL_ALPHA(c); }               \
  PART uint32_t div_alpha_##phase(uint8_t c) { return DIV_ALPHA(c); }               \
  PART uint32_t fsm_##phase(cipher* c, size_t at) {                                 \
    const uint32_t f = (cell(&c->cells, at, 15) + c->r1) ^ c->r2;                   \
    const uint32_t r = c->r2 + (c->r3 ^ cell(&c->cells, at, 5));                    \
    c->r3 = s2_##phase(c->r2);                                                      \
    c->r2 = s1_##phase(c->r1);                                                      \
    c->r1 = r;                                                                      \
    return f;                                                                       \
  }                                                                                 \
  PART void lfsr_##phase(cipher* c, size_t at, uint32_t f) {                        \
    const uint32_t s0 = cell(&c->cells, at, 0), s11 = cell(&c->cells, at, 11);      \
    const uint32_t times_alpha = s0 << 8 ^ mul_alpha_##phase(s0 >> 24);             \
    const uint32_t over_alpha = s11 >> 8 ^ div_alpha_##phase(s11 & 0xFF);           \
    shift_in(&c->cells, at, times_alpha ^ cell(&c->cells, at, 2) ^ over_alpha ^ f); \
  }

DEFINE_PHASE(initial)
DEFINE_PHASE(keystream)

INLINE uint32_t next_word(cipher* c, size_t at) {
  const uint32_t z = fsm_keystream(c, at) ^ cell(&c->cells, at, 0);
  lfsr_keystream(c, at, 0);
  return z;
}

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  cipher* const c = (cipher*)state;
  snow3g_load_lfsr(c->cells.s, key, iv);
  c->r1 = c->r2 = c->r3 = 0;
  finish_loading(&c->cells);
  for (int block = 0; block < 2; block++) {
    EACH_CLOCK for (size_t at = 0; at < CELLS; at++) lfsr_initial(c, at, fsm_initial(c, at));
  }
  next_word(c, 0);
}

void snow3g_last_words(snow_state* state, uint32_t* z, size_t count) {
  for (size_t i = 0; i < count; i++) z[i] = next_word((cipher*)state, 1 + i);
}

// Each call starts one clock into an unrolled block, since the call before it took whole blocks.
void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  cipher* const c = (cipher*)state;
  for (uint32_t z[CELLS]; bytes > 0;) {
    const size_t part = smaller(bytes, sizeof z), words = (part + 3) / 4;
    EACH_CLOCK for (size_t i = 0; i < CELLS; i++) {
      if (i < words) z[i] = next_word(c, (1 + i) % CELLS);
    }
    size_t done = 0;
    for (; done + 4 <= part; done += 4) store_be32(out + done, load_be32(in + done) ^ z[done / 4]);
    for (; done < part; done++)
      out[done] = in[done] ^ (uint8_t)(z[done / 4] >> (24 - done % 4 * 8));
    in += part, out += part, bytes -= part;
  }
}
