// SNOW 3G on Xsnow3g's element groups, with intrinsics. Needs V, Zvbb and Xsnow3g, at any VLEN.
//
// One stream's operands are 256-bit groups, at LMUL 2 so that they fit VLEN 128.
#include <riscv_snow.h>

#include "snow3g.h"
#include "snow_groups.h"

enum { GROUP = 8 };

// R1, R2 and R3 are the first three lanes of each group.
#define FSM_LANES(ratio) \
  __riscv_vreinterpret_b##ratio(__riscv_vmv_v_x_u8m1(0x07, __riscv_vsetvlmax_e8m1()))

// The 32 initial clocks, at any LMUL. The next is the discarded one, which v3gz skips.
#define INITIALISE(lo, hi, fsm, vl)                                    \
  UNROLLED for (int i = 0; i < 4; i++) {                               \
    const __auto_type next_fsm = __riscv_snow_v3gfsm(fsm, hi, vl);     \
    const __auto_type next_hi = __riscv_snow_v3ginit(lo, hi, fsm, vl); \
    (lo) = (hi), (hi) = next_hi, (fsm) = next_fsm;                     \
  }

#define LOAD(words) __riscv_vle32_v_u32m2(words, GROUP)

INLINE void store(snow3g_groups* c, vuint32m2_t lo, vuint32m2_t hi, vuint32m2_t fsm) {
  __riscv_vse32(c->lo, lo, GROUP);
  __riscv_vse32(c->hi, hi, GROUP);
  __riscv_vse32(c->fsm, fsm, GROUP);
}

void snow3g_snow_initialise(snow3g_groups* c) {
  vuint32m2_t lo = LOAD(c->lo), hi = LOAD(c->hi);
  vuint32m2_t fsm = __riscv_vmerge(lo, 0, FSM_LANES(16), GROUP);
  INITIALISE(lo, hi, fsm, GROUP)
  store(c, lo, hi, fsm);
}

void snow3g_first_chunks(const group_states* states, size_t streams, uint64_t chunks[][4]) {
  const size_t vl = GROUP * streams;
  vuint32m4_t lo = __riscv_vle32_v_u32m4(states->part[0][0], vl);
  vuint32m4_t hi = __riscv_vle32_v_u32m4(states->part[1][0], vl);
  vuint32m4_t fsm = __riscv_vmerge(lo, 0, FSM_LANES(8), vl);
  INITIALISE(lo, hi, fsm, vl)
  __riscv_vse32((uint32_t*)chunks, __riscv_snow_v3gz(lo, hi, fsm, vl), vl);
}

void snow3g_last_words(snow_state* state, uint32_t* z, size_t count) {
  const snow3g_groups* const c = (snow3g_groups*)state;
  const vuint32m2_t bytes = __riscv_snow_v3gz(LOAD(c->lo), LOAD(c->hi), LOAD(c->fsm), GROUP);
  __riscv_vse32(z, __riscv_vrev8(bytes, count), count);
}

// Returns 32 bytes of keystream.
INLINE vuint32m2_t eight_clocks(vuint32m2_t* lo, vuint32m2_t* hi, vuint32m2_t* fsm) {
  const vuint32m2_t next_fsm = __riscv_snow_v3gfsm(*fsm, *hi, GROUP);
  const vuint32m2_t next_hi = __riscv_snow_v3glfsr(*lo, *hi, GROUP);
  const vuint32m2_t z = __riscv_snow_v3gz(*lo, *hi, *fsm, GROUP);
  *lo = *hi, *hi = next_hi, *fsm = next_fsm;
  return z;
}

INLINE void apply(vuint32m2_t z, const uint8_t* in, uint8_t* out, size_t bytes) {
  const vuint8m2_t text = __riscv_vle8_v_u8m2(in, bytes);
  __riscv_vse8(out, __riscv_vxor(text, __riscv_vreinterpret_u8m2(z), bytes), bytes);
}

// Each chunk is applied while the next is made, so that nothing waits for it.
void snow_snow3g_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  if (bytes == 0) return;
  snow3g_groups* const c = (snow3g_groups*)state;
  vuint32m2_t lo = LOAD(c->lo), hi = LOAD(c->hi), fsm = LOAD(c->fsm);
  vuint32m2_t ready = eight_clocks(&lo, &hi, &fsm);
  // Aligned words need no change of SEW. After four chunks, each value is back in its register.
  if (((uintptr_t)in | (uintptr_t)out) % 4 == 0) {
    for (; bytes > 4 * (size_t)CHUNK_BYTES; bytes -= 4 * (size_t)CHUNK_BYTES) {
      UNROLLED for (int i = 0; i < 4; i++, in += CHUNK_BYTES, out += CHUNK_BYTES) {
        const vuint32m2_t next = eight_clocks(&lo, &hi, &fsm);
        __riscv_vse32((uint32_t*)out, __riscv_vxor(LOAD((const uint32_t*)in), ready, GROUP), GROUP);
        ready = next;
      }
    }
  }
  for (; bytes > CHUNK_BYTES; in += CHUNK_BYTES, out += CHUNK_BYTES, bytes -= CHUNK_BYTES) {
    const vuint32m2_t next = eight_clocks(&lo, &hi, &fsm);
    apply(ready, in, out, CHUNK_BYTES);
    ready = next;
  }
  store(c, lo, hi, fsm);
  apply(ready, in, out, bytes);
}
