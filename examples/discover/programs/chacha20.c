// ChaCha20 (RFC 8439) on 32 blocks side by side, in a loop that a compiler can vectorise.
#include "input.h"

enum { WORDS = 16, BLOCKS = 32, COUNTER = 12 };

static uint32_t rotate(uint32_t x, int n) { return x << n | x >> (32 - n); }

static inline void quarter_round(uint32_t x[WORDS][BLOCKS], int i, int j, int k, int l) {
  _Pragma("clang loop vectorize(enable)") for (int block = 0; block < BLOCKS; block++) {
    uint32_t a = x[i][block], b = x[j][block], c = x[k][block], d = x[l][block];
    a += b, d = rotate(d ^ a, 16);
    c += d, b = rotate(b ^ c, 12);
    a += b, d = rotate(d ^ a, 8);
    c += d, b = rotate(b ^ c, 7);
    x[i][block] = a, x[j][block] = b, x[k][block] = c, x[l][block] = d;
  }
}

TIMED void keystream(const uint32_t start[WORDS], uint32_t out[restrict BLOCKS][WORDS]) {
  uint32_t x[WORDS][BLOCKS];
  for (int i = 0; i < WORDS; i++) {
    for (int block = 0; block < BLOCKS; block++) x[i][block] = start[i] + (i == COUNTER) * block;
  }
  for (int round = 0; round < 20; round += 2) {
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++) quarter_round(x, i, 4 + i, 8 + i, 12 + i);
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++) {
      quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
  }
  for (int i = 0; i < WORDS; i++) {
    for (int block = 0; block < BLOCKS; block++) {
      out[block][i] = x[i][block] + start[i] + (i == COUNTER) * block;
    }
  }
}

int main(int argc, char** argv) {
  static uint32_t out[BLOCKS][WORDS];
  uint32_t start[WORDS] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  fill(start + 4, sizeof start - 4 * sizeof *start, argc, argv);
  start[COUNTER] = 0;
  for (int i = 0; i < 4; i++, start[COUNTER] += BLOCKS) keystream(start, out);
  print_hex(out, sizeof out);
}
