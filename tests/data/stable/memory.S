// Accesses of each kind, which sweep more than the cache holds. a0 has 64 KiB, and a1 the iterations.
    vsetvli t6, zero, e32, m1, ta, ma
    vid.v v1
    vsll.vi v1, v1, 5
    li t5, 36
    mv t0, a0
1:
    sw t2, 380(t0)
    lw t1, 256(t0)
    vle32.v v12, (t0)
    vlse32.v v20, (t0), t5
    sw t3, 292(t0)
    sw t3, 244(t0)
    lw t1, 300(t0)
    vse32.v v20, (t0)
    vlse32.v v8, (t0), t5
    vluxei32.v v20, (t0), v1
    sw a3, 300(t0)
    vlse32.v v16, (t0), t5
    vlse32.v v28, (t0), t5
    vsseg2e32.v v28, (t0)
    vl2re32.v v12, (a0)
    vle32.v v12, (t0)
    vse32.v v20, (t0)
    vlse32.v v28, (t0), t5
    lw a3, 28(t0)
    vle32.v v12, (t0)
    vl2re32.v v12, (a0)
    vluxei32.v v12, (t0), v1
    vse32.v v12, (t0)
    addi t0, t0, 176
    vl2re32.v v24, (a0)
    addi t0, t0, 100
    lw t1, 224(t0)
    lw t3, 220(t0)
    vl2re32.v v8, (a0)
    vluxei32.v v24, (t0), v1
    lw t1, 172(t0)
    sw a5, 36(t0)
    sw a3, 364(t0)
    addi t0, t0, 236
    addi t0, t0, 252
    vle32.v v16, (t0)
    sw a3, 308(t0)
    vluxei32.v v16, (t0), v1
    sw a2, 344(t0)
    lw a2, 4(t0)
    addi a1, a1, -1
    bnez a1, 1b
