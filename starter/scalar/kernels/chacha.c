// ChaCha20, as RFC 8439 defines it. Both implementations build this file, for RV32 and RV64.
#include <riscv_acme.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __riscv_xchacha
#define XOR_ROTATE(a, b, amount) __riscv_acme_xorrol(a, b, amount)
#else
#define XOR_ROTATE(a, b, amount) (((a) ^ (b)) << (amount) | ((a) ^ (b)) >> (32 - (amount)))
#endif

#define UNROLLED _Pragma("GCC unroll 16")

typedef uint32_t __attribute__((may_alias)) word;

enum { WORDS = 16, BLOCK_BYTES = 64, DOUBLE_ROUNDS = 10 };

// Word i of a row of the 4 by 4 state. With a slant of 1 the columns are its diagonals.
#define AT(row) x[(size_t)4 * (row) + (i + slant * (row)) % 4]

// The four quarter rounds go side by side, so that none waits for a result.
#define MIX(sum, addend, target, amount)                         \
  UNROLLED for (size_t i = 0; i < 4; i++) AT(sum) += AT(addend); \
  UNROLLED for (size_t i = 0; i < 4; i++) AT(target) = XOR_ROTATE(AT(target), AT(sum), amount)

static void next_block(word keystream[WORDS], const word state[WORDS]) {
  uint32_t x[WORDS];
  UNROLLED for (size_t i = 0; i < WORDS; i++) x[i] = state[i];
  for (int round = 0; round < DOUBLE_ROUNDS; round++) {
    UNROLLED for (size_t slant = 0; slant < 2; slant++) {
      MIX(0, 1, 3, 16);
      MIX(2, 3, 1, 12);
      MIX(0, 1, 3, 8);
      MIX(2, 3, 1, 7);
    }
  }
  UNROLLED for (size_t i = 0; i < WORDS; i++) keystream[i] = x[i] + state[i];
}

void chacha20(const uint8_t* key, const uint8_t* iv, const uint8_t* in, uint8_t* out,
              size_t bytes) {
  word state[WORDS] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574}, keystream[WORDS];
  memcpy(state + 4, key, 32);
  memcpy(state + 12, iv, 16);
  for (size_t part; bytes > 0; in += part, out += part, bytes -= part, state[12]++) {
    next_block(keystream, state);
    part = bytes < BLOCK_BYTES ? bytes : BLOCK_BYTES;
    if (part == BLOCK_BYTES && ((uintptr_t)in | (uintptr_t)out) % sizeof(word) == 0) {
      UNROLLED for (size_t i = 0; i < WORDS; i++) {
        ((word*)out)[i] = ((const word*)in)[i] ^ keystream[i];
      }
    } else {
      for (size_t i = 0; i < part; i++) out[i] = in[i] ^ ((const uint8_t*)keystream)[i];
    }
  }
}
