// 128-EIA3 with Zbc and Zvbb. With its bits reversed, a word of the message is hashed by one
// carry-less multiply, in an issue slot that the cipher leaves free.
#include <riscv_bitmanip.h>
#include <riscv_vector.h>

#include "software/zuc.h"

#ifndef ZUC_ASSEMBLY
#error "the clocks in C do not multiply"
#endif

enum { CHUNK_BYTES = 2048 };

static void reverse_bits(uint8_t* out, const uint8_t* in, size_t bytes) {
  for (size_t vl = 0; bytes > 0; bytes -= vl, in += vl, out += vl) {
    vl = __riscv_vsetvl_e8m8(bytes);
    __riscv_vse8(out, __riscv_vbrev8(__riscv_vle8_v_u8m8(in, vl), vl), vl);
  }
}

void zuc_eia3(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
              const uint8_t* in, size_t bits, uint8_t mac[4]) {
  zuc state;
  uint32_t reversed[CHUNK_BYTES / 4];
  uint8_t* const reversed_bytes = (uint8_t*)reversed;
  zuc_start_eia3(&state, key, count, bearer, direction);
  state.sum = 0;
  while (bits / 8 >= ZUC_BLOCK_BYTES) {
    const size_t chunk = smaller(bits / 8 / ZUC_BLOCK_BYTES * ZUC_BLOCK_BYTES, CHUNK_BYTES);
    reverse_bits(reversed_bytes, in, chunk);
    zuc_blocks(&state, reversed_bytes, chunk);
    in += chunk, bits -= 8 * chunk;
  }

  uint32_t words[ZUC_BLOCK_BYTES / 4 + 2];
  const size_t last_word = (bits + 31) / 32 + 1;
  const uint8_t final_byte = zuc_final_byte(in, bits);
  words[0] = (uint32_t)(state.window >> 32);
  zuc_last_words(&state, words + 1, last_word);
  reversed[bits / 32] = 0;
  reverse_bits(reversed_bytes, in, bits / 8);
  reverse_bits(reversed_bytes + bits / 8, &final_byte, 1);
  uint64_t sum = state.sum;
  for (size_t i = 0; i <= bits / 32; i++) {
    sum ^= __riscv_clmul_64((uint64_t)words[i] << 32 | words[i + 1], reversed[i]);
  }
  store_be32(mac, (uint32_t)(sum >> 32) ^ words[last_word]);
}
