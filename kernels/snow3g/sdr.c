// SNOW 3G on the paper's instructions: sdr_clocks.S clocks a stretch, and plain RVV applies it.
#include <riscv_vector.h>

#include "snow3g.h"

typedef struct MAY_ALIAS {
  uint32_t s[16], fsm[4];
} cipher;

enum {
  STRETCH_WORDS = 256,
  MARGIN = 16,  // words around the arrays: what sdr_clocks.S needs, rounded up to a cache line
};

typedef struct {
  _Alignas(64) uint32_t cells[MARGIN + 16 + STRETCH_WORDS + MARGIN];
  uint32_t f[MARGIN + STRETCH_WORDS];
} stretch;

void snow3g_sdr_initialise(uint32_t* cells, uint32_t fsm[4]);
void snow3g_sdr_clock(uint32_t* cells, uint32_t fsm[4], uint32_t* f, size_t count);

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

INLINE void clock_stretch(cipher* c, stretch* work, size_t words) {
  copy_lfsr(work->cells + MARGIN, c->s);
  snow3g_sdr_clock(work->cells + MARGIN, c->fsm, work->f + MARGIN, words);
  copy_lfsr(c->s, work->cells + MARGIN + words);
}

void snow3g_last_words(snow_state* state, uint32_t* z, size_t count) {
  stretch work;
  clock_stretch((cipher*)state, &work, count);
  const vuint32m4_t s0 = __riscv_vle32_v_u32m4(work.cells + MARGIN, count);
  const vuint32m4_t f = __riscv_vle32_v_u32m4(work.f + MARGIN, count);
  __riscv_vse32(z, __riscv_vxor(s0, f, count), count);
}

// out = in ^ the big-endian bytes of (cells ^ f), for at most four registers of bytes.
INLINE void apply(const uint8_t* cells, const uint8_t* f, const uint8_t* in, uint8_t* out,
                  size_t bytes, vuint8m1_t swap, size_t register_bytes) {
  const size_t whole_words = (bytes + 3) & ~(size_t)3;
  vuint8m4_t z = __riscv_vxor(__riscv_vle8_v_u8m4(cells, whole_words),
                              __riscv_vle8_v_u8m4(f, whole_words), whole_words);
  const vuint8m4_t text = __riscv_vle8_v_u8m4(in, bytes);
  // A gather's cost is quadratic, so each register is swapped alone.
#define SWAPPED(i) __riscv_vrgather(__riscv_vget_u8m1(z, i), swap, register_bytes)
  z = __riscv_vcreate_v_u8m1_u8m4(SWAPPED(0), SWAPPED(1), SWAPPED(2), SWAPPED(3));
#undef SWAPPED
  __riscv_vse8(out, __riscv_vxor(text, z, bytes), bytes);
}

void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  stretch work;
  const uint8_t* const cells = (const uint8_t*)(work.cells + MARGIN);
  const uint8_t* const f = (const uint8_t*)(work.f + MARGIN);
  while (bytes > 0) {
    const size_t part = smaller(bytes, sizeof(uint32_t[STRETCH_WORDS]));
    clock_stretch((cipher*)state, &work, (part + 3) / 4);

    const size_t register_bytes = __riscv_vsetvlmax_e8m1(), step = 4 * register_bytes;
    const vuint8m1_t swap = __riscv_vxor(__riscv_vid_v_u8m1(register_bytes), 3, register_bytes);
    size_t at = 0;
    for (; at + step <= part; at += step) {
      apply(cells + at, f + at, in + at, out + at, step, swap, register_bytes);
    }
    if (at < part) apply(cells + at, f + at, in + at, out + at, part - at, swap, register_bytes);
    in += part, out += part, bytes -= part;
  }
}
