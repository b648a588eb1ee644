// The bare-metal harness: makes the calls that a job image lists, then exits.
//
// The image is a count, then for each call a function, eight arguments and room for the result.
// Until then, that holds the address of eight more arguments, or zero. The simulator times what
// runs between harness_call and harness_resume. Each entry has 64 bits, of which RV32 uses 32.
//
// Kernels follow .text.start, and their cycles depend on their addresses, so its size must stay.

#include "common/xlen.h"

#define MSTATUS_FS_AND_VS 0x6600
#define CALL_BYTES        80
#define RESULT_OFFSET     72

    .section .text.start, "ax", @progbits
    .globl _start, harness_call, harness_resume, harness_trap
    .type _start, @function
_start:
    lla     t0, harness_trap
    csrw    mtvec, t0
    li      t0, MSTATUS_FS_AND_VS
    csrs    mstatus, t0
    lla     s0, harness_job
    LOAD    s1, (s0)
    addi    s0, s0, 8
.Lnext_call:
    beqz    s1, .Lexit
    .option push
    .option norelax
    call    .Lset_stack
    .option pop
    LOAD    t1, (s0)
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    LOAD    a\n, 8 * (\n + 1)(s0)
    .endr
#if defined(HARNESS_FLOAT_ARGUMENTS) && __riscv_xlen == 64
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7  // they lie in the last arguments' places
    fld     fa\n, 8 * (8 - \n)(s0)
    .endr
#endif
    csrw    mscratch, zero          // on gem5, waits for all earlier work
harness_call:
    jalr    t1
harness_resume:
#if defined(HARNESS_RETURNS_FLOAT) && __riscv_xlen == 64
    fsd     fa0, RESULT_OFFSET(s0)
#else
    STORE   a0, RESULT_OFFSET(s0)
#endif
#if defined(HARNESS_RETURNS_64_BITS) && __riscv_xlen == 32
    sw      a1, RESULT_OFFSET + 4(s0)
#endif
    addi    s0, s0, CALL_BYTES
    addi    s1, s1, -1
    j       .Lnext_call

    .balign 4
harness_trap:
    li      s1, 1
.Lexit:                             // tells Spike's host interface to stop, with status s1
    slli    a0, s1, 1
    ori     a0, a0, 1
    STORE   a0, tohost, t0
1:  j       1b
    .size _start, . - _start

    .section .harness, "ax", @progbits
.Lset_stack:
    lla     sp, harness_stack_end
    LOAD    t0, RESULT_OFFSET(s0)
    beqz    t0, 1f
    addi    sp, sp, -64
    .set    .Loffset, 0
    .rept   64 / REGISTER_BYTES
    LOAD    t1, .Loffset(t0)
    STORE   t1, .Loffset(sp)
    .set    .Loffset, .Loffset + REGISTER_BYTES
    .endr
1:  ret

// void harness_scatter(uint8_t *const buffers[], size_t count, const uint8_t *from, size_t bytes);
//
// Gives each buffer its next `bytes`, at least one. It changes a batch's keys between two calls,
// and takes as little of the cache as it can.
    .globl harness_scatter
    .type harness_scatter, @function
harness_scatter:
    LOAD    t0, (a0)
    add     t1, a2, a3
1:  lbu     t2, (a2)
    addi    a2, a2, 1
    sb      t2, (t0)
    addi    t0, t0, 1
    bne     a2, t1, 1b
    addi    a0, a0, REGISTER_BYTES
    addi    a1, a1, -1
    bnez    a1, harness_scatter
    ret
    .size harness_scatter, . - harness_scatter

    .section .tohost, "aw", @progbits
    .balign 64
    .globl tohost, fromhost
tohost:     .dword 0
fromhost:   .dword 0
    .size tohost, 8
    .size fromhost, 8
