// For assembly that serves both RV32 and RV64.
#pragma once

#if __riscv_xlen == 32
#define REGISTER_BYTES 4
#define LOAD lw
#define STORE sw
#define WORD(operation) operation
#else
#define REGISTER_BYTES 8
#define LOAD ld
#define STORE sd
#define WORD(operation) operation##w  // on the low 32 bits
#endif
