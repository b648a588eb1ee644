// Scalar SNOW-V: loads the state, and gives the functions of functions.inc aligned blocks.
#include "snow_tables.h"
#include "snowv/snowv.h"

// As the steps lay it out.
typedef struct MAY_ALIAS {
  uint64_t fsm[2][6];
  uint64_t a_low[2], b_low[2], a_high[2], b_high[2];
} cipher;

#ifndef __riscv_zkne
_Alignas(64) const uint32_t snowv_tables[4][256] = {S1_TABLES};
#endif

void snowv_tables_initialise(cipher* c, const uint8_t aligned_key[32]);
void snowv_tables_xor(cipher* c, const buffer_word* in, buffer_word* out, size_t bytes);

INLINE void load_block(uint64_t half[2], const uint8_t* bytes) {
  UNROLLED for (size_t i = 0; i < 2; i++) half[i] = load_le64(bytes + 8 * i, word_aligned(bytes));
}

void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]) {
  cipher* const c = (cipher*)state;
  load_block(c->a_low, iv), load_block(c->a_high, key);
  load_block(c->b_low, (const uint8_t*)b_low), load_block(c->b_high, key + 16);
  UNROLLED for (size_t i = 0; i < 6; i++) c->fsm[0][i] = 0;
#if __riscv_xlen == 64 && !defined __riscv_zkne  // tables_steps.S keeps R1 as it is before sigma
  _Alignas(8) uint8_t sigma_of_key[32];
  UNROLLED for (size_t i = 0; i < 32; i++) sigma_of_key[i] =
      key[i / 16 * 16 + i % 4 * 4 + i / 4 % 4];
  snowv_tables_initialise(c, sigma_of_key);
#else
  const uint64_t aligned_key[4] = {c->a_high[0], c->a_high[1], c->b_high[0], c->b_high[1]};
  snowv_tables_initialise(c, (const uint8_t*)aligned_key);
#endif
}

void snow_snowv_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  cipher* const c = (cipher*)state;
  const size_t direct = word_aligned(in) && word_aligned(out) ? bytes - bytes % 32 : 0;
  if (direct) snowv_tables_xor(c, (const buffer_word*)in, (buffer_word*)out, direct);

  buffer_word staging[64];
  for (size_t done = direct; done < bytes; done += sizeof staging) {
    const size_t part = smaller(bytes - done, sizeof staging);
    copy_bytes((uint8_t*)staging, in + done, part);
    snowv_tables_xor(c, staging, staging, (part + 15) / 16 * 16);
    copy_bytes(out + done, (const uint8_t*)staging, part);
  }
}
