// A step of SNOW-V on Xsnowv, with intrinsics. The macros work at any LMUL on the variables
//
//     fsm: R1 R2    old: the same, one step earlier    lo: a0..a7 b0..b7    hi: the other cells
#pragma once

#include <riscv_snow.h>

#include "snowv/snowv.h"

enum { GROUP = 8 };

#define NEXT_FSM(vl) __riscv_snow_vsvfsm(old, fsm, SNOWV_T2_CELL ? hi : lo, SNOWV_VARIANT, vl)
#define SHIFT() (old = fsm, fsm = next_fsm, lo = hi, hi = next_hi)

// XORs a block of keystream into one half of `text`.
#define STEP(text, half, vl)                                                     \
  do {                                                                           \
    const __auto_type next_fsm = NEXT_FSM(vl);                                   \
    const __auto_type next_hi = __riscv_snow_vsvlfsr(lo, hi, SNOWV_VARIANT, vl); \
    (text) = __riscv_snow_vsvxor(text, fsm, hi, half, SNOWV_VARIANT, vl);        \
    SHIFT();                                                                     \
  } while (0)

#define ENCRYPT_CHUNK(text, vl) \
  do {                          \
    STEP(text, 0, vl);          \
    STEP(text, 1, vl);          \
  } while (0)

// The keys are zero but for R1's half of each group.
#define INITIALISE(key_low, key_high, vl)                                             \
  UNROLLED for (int i = 1; i <= 16; i++) {                                            \
    const __auto_type next_fsm = NEXT_FSM(vl);                                        \
    const __auto_type next_hi = __riscv_snow_vsvinit(lo, fsm, hi, SNOWV_VARIANT, vl); \
    SHIFT();                                                                          \
    if (i >= 15) fsm = __riscv_vxor(fsm, i == 15 ? (key_low) : (key_high), vl);       \
  }

// The state's four parts are `stride` words apart.
#define LOAD_STATE(lmul, words, stride, vl)                                      \
  vuint32##lmul##_t lo = __riscv_vle32_v_u32##lmul(words, vl),                   \
                    hi = __riscv_vle32_v_u32##lmul((words) + (stride), vl),      \
                    old = __riscv_vle32_v_u32##lmul((words) + 2 * (stride), vl), \
                    fsm = __riscv_vle32_v_u32##lmul((words) + 3 * (stride), vl)

#define STORE_STATE(words, stride, vl)                                      \
  (__riscv_vse32(words, lo, vl), __riscv_vse32((words) + (stride), hi, vl), \
   __riscv_vse32((words) + 2 * (stride), old, vl), __riscv_vse32((words) + 3 * (stride), fsm, vl))
