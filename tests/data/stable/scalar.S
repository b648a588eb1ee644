// Arithmetic, loads and stores. a0 has 64 KiB, and a1 the iterations.
1:
    add a3, t1, t3
    sllw a2, a5, a2
    divu a4, a2, a2
    sllw t1, a2, a5
    sllw a4, a3, t2
    sb a4, 144(a0)
    addi t3, t1, -37
    addi t1, t2, 13
    sub a5, t2, a2
    clmul a2, t3, a3
    add t2, t1, t1
    xor a5, t3, a4
    sub t1, t1, t1
    sub t3, t1, t3
    add t3, t3, a4
    sh2add a4, t1, a3
    andn a2, a4, a5
    sh2add a3, a2, a5
    rol t1, t2, a2
    add a3, a2, a4
    andn a2, t1, t3
    sb a2, 144(a0)
    ld a2, 160(a0)
    sllw a3, a4, t2
    addi a2, a3, -31
    ld a2, 48(a0)
    xor a2, a5, t3
    add a4, a4, a4
    sd a5, 56(a0)
    addi a3, t2, 12
    addi a2, a3, -24
    mulhu a5, a2, a2
    addi a3, t1, -79
    xor a3, a5, a4
    sllw a3, a3, a2
    sllw a4, t3, t3
    sub t3, a3, a3
    lbu t1, 104(a0)
    sb a3, 128(a0)
    divu t3, t1, a5
    add t3, a4, a3
    andn t1, a3, a3
    sd a2, 160(a0)
    sub t2, a5, a3
    addi t3, t1, 97
    mul a3, t2, t2
    andn a5, a3, t1
    add t1, t2, a2
    sb t3, 64(a0)
    sllw a3, a2, a5
    addi a1, a1, -1
    bnez a1, 1b
