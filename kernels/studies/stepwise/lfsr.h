// Ways to shift an LFSR in software. `at` counts the clocks so far, modulo 16.
#pragma once

#include "common/bytes.h"

#define HARD_CODED 0     // fifteen assignments, as in the standard
#define TRADITIONAL 1    // the same as a loop
#define CIRCULAR 2       // the cells stay, and the indices move
#define SLIDING 3        // each cell is written twice, so that no index wraps
#define UNROLLED_RING 4  // circular, with sixteen clocks unrolled to fix the indices
#define VECTOR 5         // a vector load and store

#ifndef LFSR
#define LFSR HARD_CODED
#endif

#if LFSR == VECTOR
#include <riscv_vector.h>
#endif

#define ROLLED _Pragma("GCC unroll 1")
#if LFSR == UNROLLED_RING
#define EACH_CLOCK UNROLLED
#else
#define EACH_CLOCK ROLLED
#endif

enum { CELLS = 16 };

typedef struct MAY_ALIAS {
  uint32_t s[2 * CELLS];
} lfsr;

INLINE void finish_loading(lfsr* it) {
  for (size_t i = 0; LFSR == SLIDING && i < CELLS; i++) it->s[CELLS + i] = it->s[i];
}

INLINE uint32_t cell(const lfsr* it, size_t at, size_t i) {
  if (LFSR == CIRCULAR || LFSR == UNROLLED_RING) return it->s[(at + i) % CELLS];
  return it->s[LFSR == SLIDING ? at + i : i];
}

INLINE void shift_in(lfsr* it, size_t at, uint32_t v) {
  if (LFSR == CIRCULAR || LFSR == UNROLLED_RING || LFSR == SLIDING) {
    it->s[at] = v;
    if (LFSR == SLIDING) it->s[at + CELLS] = v;
    return;
  }
#if LFSR == VECTOR
  __riscv_vse32(it->s, __riscv_vle32_v_u32m4(it->s + 1, CELLS - 1), CELLS - 1);
#elif LFSR == TRADITIONAL
  ROLLED for (size_t i = 0; i + 1 < CELLS; i++) it->s[i] = it->s[i + 1];
#else
  UNROLLED for (size_t i = 0; i + 1 < CELLS; i++) it->s[i] = it->s[i + 1];
#endif
  it->s[CELLS - 1] = v;
}
