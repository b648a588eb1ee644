// SNOW 3G on Xstate. A whole packet never takes its state out of the registers.
#include <riscv_state.h>

#include "snow3g/snow3g.h"
#include "uea2/uea2.h"

typedef uint32_t MAY_ALIAS word;

enum { kKeystream, kInitialisation };
enum { kCells = 16, kStateWords = kCells + 3, kBlockWords = 8, kBlockBytes = 4 * kBlockWords };

#ifdef __riscv_vector
void initialise(void);
void apply_keystream(const uint8_t* in, uint8_t* out, size_t bytes);
#else
INLINE void initialise(void) {
  UNROLLED for (int i = 0; i < 32; i++) __riscv_state_clock(0, kInitialisation);
  __riscv_state_clock(0, kKeystream);
}

// Each step is done for all of the words before the next, so that none waits for a result.
INLINE void apply_words(const word* in, word* out, int count) {
  word text[kBlockWords];
  UNROLLED for (int i = 0; i < count; i++) text[i] = in[i];
  UNROLLED for (int i = 0; i < count; i++) text[i] = __riscv_state_clock(text[i], kKeystream);
  UNROLLED for (int i = 0; i < count; i++) out[i] = text[i];
}

INLINE void apply_keystream(const uint8_t* in, uint8_t* out, size_t bytes) {
  const uint8_t* const end = in + bytes;
  if (((uintptr_t)in | (uintptr_t)out) % sizeof(word) == 0) {
    const uint8_t* const last_turn = end - bytes % SNOW_PIECE_BYTES;
    for (; in != last_turn; in += SNOW_PIECE_BYTES, out += SNOW_PIECE_BYTES) {
      apply_words((const word*)in, (word*)out, kBlockWords);
      apply_words((const word*)(in + kBlockBytes), (word*)(out + kBlockBytes), kBlockWords);
    }
    for (; end - in >= 8; in += 8, out += 8) apply_words((const word*)in, (word*)out, 2);
  }
  while (in != end) {
    uint32_t z = __riscv_state_clock(0, kKeystream);
    for (int i = 0; i < 4 && in != end; i++, z >>= 8) *out++ = *in++ ^ (uint8_t)z;
  }
}
#endif

// The cells, and then the FSM. These go a block at a time too, and with its loads or stores apart.
INLINE void restore(const word* from) {
  uint32_t block[kBlockWords];
  UNROLLED for (int first = 0; first < kStateWords; first += kBlockWords) {
    UNROLLED for (int i = 0; i < kBlockWords; i++) {
      if (first + i < kStateWords) block[i] = from[first + i];
    }
    UNROLLED for (int i = 0; i < kBlockWords; i++) {
      if (first + i < kCells)
        __riscv_state_restore_lfsr(block[i]);
      else if (first + i < kStateWords)
        __riscv_state_restore_fsm(block[i]);
    }
  }
}

INLINE void save(word* to) {
  uint32_t block[kBlockWords];
  UNROLLED for (int first = 0; first < kStateWords; first += kBlockWords) {
    UNROLLED for (int i = 0; i < kBlockWords; i++) {
      if (first + i < kCells)
        block[i] = __riscv_state_save_lfsr();
      else if (first + i < kStateWords)
        block[i] = __riscv_state_save_fsm();
    }
    UNROLLED for (int i = 0; i < kBlockWords; i++) {
      if (first + i < kStateWords) to[first + i] = block[i];
    }
  }
}

INLINE void start(const uint8_t key[16], const uint32_t iv[4]) {
  uint32_t words[kStateWords] = {0};
  snow3g_load_lfsr(words, key, iv);
  restore(words);
  initialise();
}

void snow_uea2(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
               const uint8_t* in, uint8_t* out, size_t bits) {
  uint32_t iv[4];
  uea2_iv(iv, count, bearer, direction);
  start(key, iv);
  apply_keystream(in, out, uea2_bytes(bits));
  uea2_clear_spare_bits(out, bits);
}

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  start(key, iv);
  save((word*)state);
}

void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  restore((const word*)state);
  apply_keystream(in, out, bytes);
  save((word*)state);
}
