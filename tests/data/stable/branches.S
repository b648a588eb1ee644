// Branches with several periods. a0 has 64 KiB, and a1 the iterations.
1:
    andi t4, a1, 2
    bnez t4, 2f
    rol t1, a2, a2
2:
    andi t4, a1, 3
    bnez t4, 2f
    sllw t1, t3, a4
2:
    andi t4, a1, 7
    beqz t4, 2f
    add a4, t3, a2
2:
    andi t4, a1, 3
    bnez t4, 2f
    mulhu a5, t1, t2
2:
    andi t4, a1, 7
    bnez t4, 2f
    add t3, t2, t2
2:
    andi t4, a1, 7
    bnez t4, 2f
    lbu t2, 96(a0)
2:
    andi t4, a1, 7
    bnez t4, 2f
    sh2add a4, t3, t1
2:
    andi t4, a1, 7
    beqz t4, 2f
    ld t2, 0(a0)
2:
    addi a1, a1, -1
    bnez a1, 1b
