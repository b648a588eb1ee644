// SNOW 3G's clocks on the paper's instructions, with intrinsics. Needs V and Xsnowsdr, at any VLEN.
//
// W(i) is the four words from cell i. Clock t wants
//
//     W(t+13) for s15,  W(t+9) for s11,  W(t+2) for s5,  W(t-1) for s0 and s2,
//
// so each W is loaded once, and serves four clocks.
#include "sdr_clocks.h"

#include <riscv_snow.h>

#include "common/ring.h"

enum { GROUP = 4 };

INLINE vuint32m1_t window(const uint32_t* first) { return __riscv_vle32_v_u32m1(first, GROUP); }

// Stores lane 0 of `v` as cell t+16, and returns the window that it completes.
INLINE vuint32m1_t slide(uint32_t* cell_t, vuint32m1_t v) {
  __riscv_vse32(cell_t + 16, v, GROUP);
  return window(cell_t + 13);
}

// Leaves R1, R2, R3 and F.
INLINE vuint32m1_t clock_fsm(vuint32m1_t fsm, vuint32m1_t with_s15, vuint32m1_t with_s5) {
  return __riscv_snow_vshuffle(__riscv_snow_vfsm(fsm, with_s15, with_s5, GROUP), GROUP);
}

// s(i) is W(t+i-3). W(t+13) ends with the cell that clock t makes, so s15 comes from the last one.
void snow3g_sdr_initialise(uint32_t* cells, uint32_t fsm_words[4]) {
#define EARLY_WINDOW(i) vuint32m1_t s##i = window(cells + ((i) < 2 ? 0 : (i) - 3));
  EACH_CELL(EARLY_WINDOW)
  vuint32m1_t fsm = __riscv_vmv_v_x_u32m1(0, GROUP), newest = window(cells + 13);
#pragma clang loop unroll_count(16)
  for (int t = 0; t < 32; t++) {
    fsm = clock_fsm(fsm, newest, s5);
    const vuint32m1_t v = __riscv_snow_vlfsr(s2, s12, fsm, GROUP);
    newest = __riscv_vslideup(newest, v, 2, GROUP);
    SHIFT_IN(slide(cells + t, v));
  }
  __riscv_vse32(fsm_words, clock_fsm(fsm, newest, s5), GROUP);
  __riscv_vse32(cells + 48, __riscv_snow_vlfsr(s2, s12, GROUP), GROUP);
}

// The LFSR runs by itself now, two clocks ahead of the FSM so that no load is waited for. s(i) is
// W(t+i-1).
void snow3g_sdr_clock(uint32_t* cells, uint32_t fsm_words[4], uint32_t* f, size_t count) {
#define WINDOW(i) vuint32m1_t s##i = window(cells + (i) - 1);
  EACH_CELL(WINDOW)
  s14 = slide(cells, __riscv_snow_vlfsr(s0, s10, GROUP));
  s15 = slide(cells + 1, __riscv_snow_vlfsr(s1, s11, GROUP));
  vuint32m1_t fsm = window(fsm_words);
  const vbool32_t only_f = __riscv_vmseq(__riscv_vid_v_u32m1(GROUP), 3, GROUP);

#define CLOCK()                                               \
  do {                                                        \
    const vuint32m1_t v = __riscv_snow_vlfsr(s2, s12, GROUP); \
    fsm = clock_fsm(fsm, s14, s3);                            \
    SHIFT_IN(slide(cells++ + 2, v));                          \
    __riscv_vse32(only_f, f++ - 3, fsm, GROUP);               \
  } while (0)
  for (; count >= 16; count -= 16) {
    UNROLLED for (int i = 0; i < 16; i++) CLOCK();
  }
  for (size_t rest = (count + 3) & -4; rest > 0; rest--) CLOCK();
  __riscv_vse32(fsm_words, fsm, GROUP);
}
