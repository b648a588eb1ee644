// SNOW 3G on Xstate. A whole packet never takes its state out of the registers.
#include <riscv_state.h>

#include "snow3g/snow3g.h"
#include "uea2/uea2.h"

typedef uint32_t MAY_ALIAS word;

enum { kKeystream, kInitialisation };
enum { kCells = 16, kFsmWords = 3, kBlockWords = 8, kBlockBytes = 4 * kBlockWords };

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

INLINE void restore(const word* cells, const word* fsm) {
  UNROLLED for (int i = 0; i < kCells; i++) __riscv_state_restore_lfsr(cells[i]);
  UNROLLED for (int i = 0; i < kFsmWords; i++) __riscv_state_restore_fsm(fsm[i]);
}

INLINE void save(word* words) {
  UNROLLED for (int i = 0; i < kCells; i++) words[i] = __riscv_state_save_lfsr();
  UNROLLED for (int i = 0; i < kFsmWords; i++) words[kCells + i] = __riscv_state_save_fsm();
}

INLINE void start(const uint8_t key[16], const uint32_t iv[4]) {
  uint32_t cells[kCells];
  snow3g_load_lfsr(cells, key, iv);
  restore(cells, (const word[kFsmWords]){0});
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
  restore((const word*)state, (const word*)state + kCells);
  apply_keystream(in, out, bytes);
  save((word*)state);
}
