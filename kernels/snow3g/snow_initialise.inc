// SNOW 3G's 32 initial clocks on Xsnow3g, in every element group. The next clock is the discarded
// one, which snow.v3gz.vv skips.
.macro initialise lo, hi, fsm, next
    li          t0, 0x07070707          // R1, R2 and R3 of each group
    vmv.v.x     v0, t0
    vmerge.vim  \fsm, \lo, 0, v0
    .rept 2
    snow.v3gfsm.vv  \next, \fsm, \hi
    snow.v3ginit.vv \lo, \hi, \fsm
    snow.v3gfsm.vv  \fsm, \next, \lo
    snow.v3ginit.vv \hi, \lo, \next
    .endr
.endm
