// Speck64/128 in counter mode, with a block in each lane. Both implementations build this file.
#include <riscv_snow.h>
#include <stddef.h>
#include <stdint.h>

enum { ROUNDS = 27, BLOCK_BYTES = 8 };

static uint32_t word_at(const uint8_t* bytes) {
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void expand(uint32_t keys[ROUNDS], const uint8_t key[16]) {
  uint32_t rest[3] = {word_at(key + 4), word_at(key + 8), word_at(key + 12)};
  keys[0] = word_at(key);
#pragma clang loop unroll(full)
  for (uint32_t i = 0; i + 1 < ROUNDS; i++) {
    rest[i % 3] = (__builtin_rotateright32(rest[i % 3], 8) + keys[i]) ^ i;
    keys[i + 1] = __builtin_rotateleft32(keys[i], 3) ^ rest[i % 3];
  }
}

static vuint32m4_t rotate_left(vuint32m4_t words, unsigned bits, size_t vl) {
  return __riscv_vor(__riscv_vsll(words, bits, vl), __riscv_vsrl(words, 32 - bits, vl), vl);
}

static vuint32m4_t next_x(vuint32m4_t x, vuint32m4_t y, uint32_t key, size_t vl) {
#ifdef __riscv_xspeck
  return __riscv_snow_vspeck(x, y, __riscv_vmv_v_x_u32m4(key, vl), vl);
#else
  return __riscv_vxor(__riscv_vadd(rotate_left(x, 24, vl), y, vl), key, vl);
#endif
}

void speck_ctr(const uint8_t* key, const uint8_t* iv, const uint8_t* in, uint8_t* out,
               size_t bytes) {
  uint32_t keys[ROUNDS];
  expand(keys, key);
  for (uint32_t counter = word_at(iv); bytes > 0;) {
    const size_t most = __riscv_vsetvlmax_e8m8(), part = bytes < most ? bytes : most;
    const size_t vl = (part + BLOCK_BYTES - 1) / BLOCK_BYTES;
    vuint32m4_t x = __riscv_vmv_v_x_u32m4(word_at(iv + 4), vl);
    vuint32m4_t y = __riscv_vadd(__riscv_vid_v_u32m4(vl), counter, vl);
    for (int i = 0; i < ROUNDS; i++) {
      x = next_x(x, y, keys[i], vl);
      y = __riscv_vxor(rotate_left(y, 3, vl), x, vl);
    }
    const vuint64m8_t high = __riscv_vsll(__riscv_vzext_vf2(x, vl), 32, vl);
    const vuint8m8_t keystream = __riscv_vreinterpret_u8m8(__riscv_vwaddu_wv(high, y, vl));
    __riscv_vse8(out, __riscv_vxor(__riscv_vle8_v_u8m8(in, part), keystream, part), part);
    in += part, out += part, bytes -= part, counter += vl;
  }
}
