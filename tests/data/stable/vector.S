// Vector arithmetic at several lengths and LMULs. a0 has 64 KiB, and a1 the iterations.
1:
    vsetivli zero, 4, e32, m1, ta, ma
    vse32.v v25, (a0)
    vrgather.vv v22, v8, v13
    vadd.vx v10, v30, a5
    vror.vv v20, v13, v23
    sh2add t3, t1, a5
    vmul.vv v22, v19, v17
    vxor.vv v9, v27, v8
    vmv.x.s a5, v15
    vadd.vv v26, v11, v14
    vrgather.vv v20, v12, v29
    vse32.v v10, (a0)
    vse32.v v15, (a0)
    vadd.vx v10, v30, t2
    vghsh.vv v23, v24, v19
    vadd.vx v18, v10, a5
    vsetivli zero, 16, e32, m4, ta, ma
    vslidedown.vi v24, v12, 3
    vghsh.vv v20, v24, v16
    vrgather.vv v16, v24, v8
    vmv.x.s t1, v8
    vadd.vv v24, v16, v12
    vadd.vv v16, v8, v24
    vmul.vv v24, v20, v12
    vadd.vx v20, v24, t3
    lbu a4, 80(a0)
    vse32.v v24, (a0)
    vghsh.vv v28, v20, v16
    vaesem.vv v24, v16
    vslidedown.vi v12, v28, 3
    vghsh.vv v8, v28, v20
    vse32.v v24, (a0)
    vsetivli zero, 8, e32, m2, ta, ma
    vror.vv v24, v14, v26
    vmv.x.s a3, v16
    vadd.vx v30, v16, a5
    vror.vv v30, v12, v14
    vghsh.vv v26, v14, v24
    andn a4, a3, a2
    vxor.vv v10, v16, v18
    vror.vv v24, v18, v10
    vxor.vv v28, v16, v24
    vadd.vv v20, v10, v18
    vaesem.vv v10, v26
    vredxor.vs v26, v12, v16
    vadd.vx v26, v28, a5
    vror.vv v24, v18, v30
    sb t2, 168(a0)
    vsetivli zero, 12, e32, m4, ta, ma
    vredxor.vs v12, v24, v28
    vredxor.vs v28, v12, v20
    vredxor.vs v20, v28, v8
    vredxor.vs v8, v28, v24
    vadd.vx v28, v12, t3
    vredxor.vs v12, v20, v28
    vadd.vx v8, v24, a5
    sllw a5, t2, a5
    vadd.vx v16, v28, a4
    vse32.v v12, (a0)
    vghsh.vv v12, v24, v28
    vle32.v v28, (a0)
    vredxor.vs v8, v28, v16
    vse32.v v24, (a0)
    vmul.vv v12, v24, v28
    addi a1, a1, -1
    bnez a1, 1b
