// SNOW-V as its paper defines it: 16-bit cells clocked one at a time, and AES on bytes.
#include "snow_tables.h"
#include "snowv.h"

typedef union {
  uint8_t byte[16];
  uint16_t cell[8];
  uint32_t word[4];
} block;

typedef struct MAY_ALIAS {
  uint16_t a[16], b[16];
  block r1, r2, r3;
} cipher;

static const uint8_t aes_box[256] = AES_BOX;

static uint16_t mul_x(uint16_t v, uint32_t modulus) {
  return (uint16_t)(v & 0x8000 ? (uint32_t)v << 1 ^ modulus : (uint32_t)v << 1);
}

INLINE uint16_t div_x(uint16_t v, uint32_t modulus) {
  return (uint16_t)((v & 1 ? v ^ modulus : v) >> 1);
}

static uint8_t twice(uint8_t v) { return (uint8_t)(v & 0x80 ? v << 1 ^ AES_REDUCTION : v << 1); }

NOINLINE void aes_round(block* out, const block* in) {
  for (int column = 0; column < 4; column++) {
    uint8_t s[4];
    for (int row = 0; row < 4; row++) s[row] = aes_box[in->byte[(column + row) % 4 * 4 + row]];
    for (int row = 0; row < 4; row++) {
      const uint8_t next = s[(row + 1) % 4];
      out->byte[4 * column + row] =
          twice(s[row]) ^ twice(next) ^ next ^ s[(row + 2) % 4] ^ s[(row + 3) % 4];
    }
  }
}

static uint32_t tap(const uint16_t* cells, size_t i) {
  return (uint32_t)cells[2 * i + 1] << 16 | cells[2 * i];
}

static uint32_t add(uint32_t x, uint32_t y) {
  return SNOWV_ADDER_BITS == 32 ? x + y : ((x >> 16) + (y >> 16)) << 16 | (uint16_t)(x + y);
}

NOINLINE void update_fsm(cipher* c) {
  block sum;
  for (size_t i = 0; i < 4; i++)
    sum.word[i] = add(c->r2.word[i], c->r3.word[i] ^ tap(c->a + SNOWV_T2_CELL, i));
  aes_round(&c->r3, &c->r2);
  aes_round(&c->r2, &c->r1);
  for (int i = 0; i < 16; i++) c->r1.byte[i] = sum.byte[i % 4 * 4 + i / 4];
}

INLINE uint16_t feedback(const uint16_t* own, uint16_t other, int tap, uint32_t modulus) {
  return other ^ mul_x(own[0], modulus) ^ own[tap] ^ (SNOWV_DIVIDES ? div_x(own[8], modulus) : 0);
}

NOINLINE void update_lfsr(cipher* c) {
  uint16_t *const a = c->a, *const b = c->b;
  for (int clock = 0; clock < 8; clock++) {
    const uint16_t a16 = feedback(a, b[0], SNOWV_TAP_A, SNOWV_MODULUS_A);
    const uint16_t b16 = feedback(b, a[0], SNOWV_TAP_B, SNOWV_MODULUS_B);
    for (int i = 0; i < 15; i++) a[i] = a[i + 1], b[i] = b[i + 1];
    a[15] = a16, b[15] = b16;
  }
}

static block next_block(cipher* c) {
  block z;
  for (size_t i = 0; i < 4; i++) z.word[i] = add(c->r1.word[i], tap(c->b + 8, i)) ^ c->r2.word[i];
  update_fsm(c);
  update_lfsr(c);
  return z;
}

static uint16_t cell(const uint8_t* bytes, size_t i) {
  return (uint16_t)(bytes[2 * i + 1] << 8 | bytes[2 * i]);
}

void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]) {
  cipher* const c = (cipher*)state;
  for (size_t i = 0; i < 8; i++) {
    c->a[i] = cell(iv, i), c->a[i + 8] = cell(key, i);
    c->b[i] = b_low[i], c->b[i + 8] = cell(key, i + 8);
  }
  c->r1 = c->r2 = c->r3 = (block){0};
  for (int step = 1; step <= 16; step++) {
    const block z = next_block(c);
    for (int i = 0; i < 8; i++) c->a[i + 8] ^= z.cell[i];
    if (step < 15) continue;
    for (int i = 0; i < 16; i++) c->r1.byte[i] ^= key[16 * (step - 15) + i];
  }
}

void snow_snowv_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  for (size_t done = 0; done < bytes; done += 16) {
    const block z = next_block((cipher*)state);
    for (size_t i = 0; i < smaller(bytes - done, 16); i++) out[done + i] = in[done + i] ^ z.byte[i];
  }
}
