// uint64_t probe(uint8_t *registers, uint64_t control[5], uint64_t a2, uint64_t a3, uint64_t scalars[3]);
//
// Runs one instruction on all 32 vector registers. control holds the instruction, vtype, vl, vstart
// and mstatus.VS. Afterwards it holds mcause (or 0), mtval, vl, vstart and mstatus.VS.
// The instruction may read a2 and a3, and write a4, which is returned. It may read fa2 and fa3,
// which equal them, and write fa4. scalars, unless null, holds fcsr, vcsr and afterwards fa4.
#include "common/function.inc"

#define VS_SHIFT 9

.macro move_registers op
    mv      t0, a0
    csrr    t1, vlenb
    slli    t1, t1, 3
    .irp group, v0, v8, v16, v24
    \op     \group, (t0)
    add     t0, t0, t1
    .endr
.endm

FUNCTION probe
    mv      a5, a4
    li      a4, 0
    beqz    a5, 1f
    fmv.d.x fa2, a2
    fmv.d.x fa3, a3
    fmv.d.x fa4, zero
    ld      t0, 0(a5)
    csrw    fcsr, t0
    ld      t0, 8(a5)
    csrw    vcsr, t0
1:
    move_registers vl8re8.v
    ld      t0, 0(a1)
    sw      t0, .Linstruction, t1
    fence.i
    ld      t0, 8(a1)
    ld      t1, 16(a1)
    vsetvl  zero, t1, t0
    ld      t0, 24(a1)
    csrw    vstart, t0
    li      t2, 3 << VS_SHIFT
    ld      t0, 32(a1)
    slli    t0, t0, VS_SHIFT
    csrc    mstatus, t2
    csrs    mstatus, t0
    lla     t0, .Lafter
    csrrw   t3, mtvec, t0
    csrw    mcause, zero
    csrw    mtval, zero
    .balign 4
.Linstruction:
    .word   0
.Lafter:
    csrw    mtvec, t3
    csrrs   t0, mstatus, t2
    and     t0, t0, t2
    srli    t0, t0, VS_SHIFT
    sd      t0, 32(a1)
    .set    at, 0
    .irp csr, mcause, mtval, vl, vstart
    csrr    t0, \csr
    sd      t0, at(a1)
    .set    at, at + 8
    .endr
    csrw    vstart, zero
    move_registers vs8r.v
    beqz    a5, 1f
    csrrw   t0, fcsr, zero
    sd      t0, 0(a5)
    csrrw   t0, vcsr, zero
    sd      t0, 8(a5)
    fsd     fa4, 16(a5)
1:  mv      a0, a4
    ret
END probe
