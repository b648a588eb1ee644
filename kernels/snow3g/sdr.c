// SNOW 3G on the paper's instructions: sdr_clocks.h clocks a window, and plain RVV applies it.
#include <riscv_vector.h>

#include "common/apply_words.h"
#include "sdr_clocks.h"
#include "snow3g.h"

typedef struct MAY_ALIAS {
  uint32_t s[16], fsm[4];
} cipher;

enum {
  WINDOW_WORDS = 256,
  MARGIN = 16,  // words around the arrays: what sdr_clocks.h needs, rounded up to a cache line
};

typedef struct {
  _Alignas(64) uint32_t cells[MARGIN + 16 + WINDOW_WORDS + MARGIN];
  uint32_t f[MARGIN + WINDOW_WORDS];
} window;

INLINE void copy_lfsr(uint32_t* to, const uint32_t* from) {
  __riscv_vse32(to, __riscv_vle32_v_u32m4(from, 16), 16);
}

void snow3g_start(snow_state* state, const uint8_t key[16], const uint32_t iv[4]) {
  cipher* const c = (cipher*)state;
  uint32_t array[MARGIN + 16 + 33 + MARGIN];
  uint32_t* const cells = array + MARGIN;
  snow3g_load_lfsr(cells, key, iv);
  snow3g_sdr_initialise(cells, c->fsm);
  copy_lfsr(c->s, cells + 33);
}

INLINE void clock_window(cipher* c, window* work, size_t words) {
  copy_lfsr(work->cells + MARGIN, c->s);
  snow3g_sdr_clock(work->cells + MARGIN, c->fsm, work->f + MARGIN, words);
  copy_lfsr(c->s, work->cells + MARGIN + words);
}

INLINE vuint32m4_t output_words(const void* context, size_t at, size_t count) {
  const window* const work = context;
  return __riscv_vxor(__riscv_vle32_v_u32m4(work->cells + MARGIN + at, count),
                      __riscv_vle32_v_u32m4(work->f + MARGIN + at, count), count);
}

void snow3g_last_words(snow_state* state, uint32_t* z, size_t count) {
  window work;
  clock_window((cipher*)state, &work, count);
  __riscv_vse32(z, output_words(&work, 0, count), count);
}

void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  window work;
  while (bytes > 0) {
    const size_t part = smaller(bytes, sizeof(uint32_t[WINDOW_WORDS]));
    clock_window((cipher*)state, &work, (part + 3) / 4);
    apply_all_words(output_words, &work, in, out, part);
    in += part, out += part, bytes -= part;
  }
}
