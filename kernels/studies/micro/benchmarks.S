// Microbenchmarks. Each loop is bound by one rule of the cycle model, named in its comment.
//
// size_t NAME(uint8_t buffer[65536], size_t iterations);   returns them; the buffer holds zeros
#include "common/function.inc"

// Runs \body eight times an iteration, or \copies times, on whole registers of 32-bit elements.
.macro benchmark name, body, lmul=m1, copies=8
FUNCTION \name
    vsetvli     a7, zero, e32, \lmul, ta, ma
    .irp group, v0, v8, v16, v24
    vmv.v.i     \group, 0
    .endr
    mv          a6, a1
    li          a2, 1
    li          a3, 1
    li          a4, 0
    mv          t0, a0
1:  .rept \copies
    \body
    .endr
    addi        a1, a1, -1
    bnez        a1, 1b
    mv          a0, a6
    ret
END \name
.endm

// Issue width and scalar latencies.
benchmark alu_chain, "add a2, a2, a3"
benchmark alu_pairs, "add a2, a2, a3; add a4, a4, a3"
benchmark multiply_chain, "mul a2, a2, a3"
benchmark multiply_unit, "mul a4, a2, a3; clmul a5, a2, a3"
benchmark divide_chain, "div a2, a2, a3"
benchmark load_chain, "ld a4, 0(t0); add t0, t0, a4"
benchmark memory_port, "ld a4, 0(a0); sd a3, 64(a0)"
benchmark store_then_load, "sd a4, 0(a0); ld a4, 0(a0)"
benchmark narrow_store_then_load, "sb a4, 0(a0); ld a4, 0(a0)"

// Sweeps of 64 KiB through a 32 KiB cache. The first waits for each miss.
benchmark miss_chain, "add t0, a0, a4; ld a5, 0(t0); addi a4, a4, 64; add a4, a4, a5; zext.h a4, a4"
benchmark cache_misses, "add t0, a0, a4; ld a5, 0(t0); addi a4, a4, 64; zext.h a4, a4"

// Branches. The second one alternates, which a two-bit counter cannot learn.
benchmark taken_branches, "beq zero, zero, 2f; nop; 2:"
benchmark branch_misses, "xori a4, a4, 1; add a5, a5, a3; beqz a4, 2f; nop; 2:", copies=1

// Vector latencies, and the one pipe that all of them share.
benchmark vector_chain, "vxor.vv v8, v8, v16"
benchmark vector_pipe, "vxor.vv v1, v8, v8; vmul.vv v2, v8, v8; vghsh.vv v3, v8, v8; vadd.vv v4, v8, v8"
benchmark gather_chain, "vrgather.vv v1, v8, v16; vrgather.vv v8, v1, v16"
benchmark aes_chain, "vaesem.vv v8, v16"
benchmark custom_chain, "snow.vlaner.vv v8, v16, v24; snow.vlanes1.v v8, v8"
benchmark long_custom_chain, "snow.v3gfsm.vv v8, v8, v16", lmul=m2
benchmark reduction_chain, "vredxor.vs v8, v16, v8; vmv.x.s a4, v8; vmv.s.x v8, a4"

// Occupancy, alone and with work for other units beside it.
benchmark group_chain, "vadd.vv v8, v8, v16", lmul=m4
benchmark group_gather, "vrgather.vv v8, v16, v24", lmul=m2
benchmark group_beside_loads, "vadd.vv v8, v16, v16; vle32.v v24, (a0)", lmul=m4

// Vector accesses.
benchmark vector_load_chain, "vle32.v v8, (t0); vmv.x.s a4, v8; add t0, t0, a4"
benchmark strided_loads, "vlse32.v v8, (a0), zero"
benchmark indexed_chain, "vluxei32.v v8, (a0), v8"
benchmark segment_copy, "vlseg2e32.v v8, (a0); addi t0, a0, 256; vsseg2e32.v v16, (t0)"
benchmark sliding_window, "addi t0, a0, 4; vse32.v v8, (t0); vle32.v v8, (a0)"
benchmark line_crossings, "addi t0, a0, 60; vle32.v v8, (t0)"

// vsetvli, with a vl that repeats and with one that does not.
benchmark changing_sew, "vsetvli zero, a7, e8, m1, ta, ma; vadd.vv v1, v8, v8; vsetvli zero, a7, e32, m1, ta, ma; vadd.vv v2, v8, v8"
benchmark changing_vl, "xori a3, a3, 3; vsetvli zero, a3, e32, m1, ta, ma; vadd.vv v1, v8, v8", copies=1
