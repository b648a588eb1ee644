// What the C and the assembly must agree on.
#pragma once

// Anything else, RV32 included, gets the clocks in C.
#if __riscv_xlen == 64 && defined(__riscv_zba) && defined(__riscv_zbb) && !defined(ZUC_PLAIN_C)
#define ZUC_ASSEMBLY
#endif

#if defined(ZUC_HASHES) && defined(__riscv_zvbb)
#define ZUC_MULTIPLIES
#endif

#define ZUC_BLOCK_BYTES 64

#define ZUC_FSM_AT 64
#define ZUC_WINDOW_AT 72
#define ZUC_SUMS_AT 80
