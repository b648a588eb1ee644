// SNOW 3G's clocks on the paper's instructions. Needs V and Xsnowsdr, at any VLEN.
//
// sdr_clocks.h describes the routines. W(i) is the four words from cell i. Clock t wants
//
//     W(t+13) for s15,  W(t+9) for s11,  W(t+2) for s5,  W(t-1) for s0 and s2,
//
// so each W is loaded once, serves four clocks, and is overwritten by the last of them. W(i) lives
// in v(16 + i mod 16), and the address of cell i in the (i mod 4)-th pointer.
#include "common/function.inc"

#define CELLS   a0
#define FSM_AT  a1
#define F_AT    a2
#define F_END   a3
#define FSM     v1      // R1 R2 R3 F
#define S15     v2      // in lane 2
#define P0      t0
#define P1      t1
#define P2      t2
#define P3      t3
#define RING    v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31

// Loads W(-1) to W(12), and points at cells 12 to 15.
.macro load_windows
    vsetivli    zero, 4, e32, m1, ta, ma
    addi        P0, CELLS, -4
    vle32.v     v31, (P0)
    .irp w, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28
    addi        P0, P0, 4
    vle32.v     \w, (P0)
    .endr
    addi        P1, P0, 4
    addi        P2, P0, 8
    addi        P3, P0, 12
.endm

// Stores lane 0 of \v as the newest cell, and loads the window that it completes.
.macro slide v, window, newest_at, window_at
    addi        \newest_at, \newest_at, 16
    vse32.v     \v, (\newest_at)
    vle32.v     \window, (\window_at)
.endm

// Runs \clock four times for each of \quads, renaming the ring as t advances. \w0 is W(t).
.macro clocks clock, between, quads, w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15
    \clock      \w15, \w1, \w2, \w9,  \w11, \w13, \w15, P0, P1, P2, P3
    \clock      \w0,  \w2, \w3, \w10, \w12, \w14, \w0,  P1, P2, P3, P0
    \clock      \w1,  \w3, \w4, \w11, \w13, \w15, \w1,  P2, P3, P0, P1
    \clock      \w2,  \w4, \w5, \w12, \w14, \w0,  \w2,  P3, P0, P1, P2
    .if \quads > 1
    \between
    clocks      \clock, \between, (\quads - 1), \w4, \w5, \w6, \w7, \w8, \w9, \w10, \w11, \w12, \w13, \w14, \w15, \w0, \w1, \w2, \w3
    .endif
.endm

// W(t+13) ends with the cell that this clock makes, so s15 comes straight from the clock before.
.macro initial_clock before, w1, w2, w9, w11, w13, w15, at16, at13, at18, at15
    snow.vfsm.vv    FSM, S15, \w2
    snow.vshuffle.v FSM, FSM
    snow.vlfsr.vv   \before, \w9, FSM
    vslideup.vi     S15, \before, 2
    slide           \before, \w13, \at16, \at13
.endm

// The LFSR runs by itself now, and is kept two clocks ahead of the FSM so that no load is waited
// for. F(t-1) leaves lane 3 just before the FSM overwrites it.
.macro keystream_clock before, w1, w2, w9, w11, w13, w15, at16, at13, at18, at15
    snow.vlfsr.v    \w1, \w11
    vse32.v         FSM, (F_AT), v0.t
    snow.vfsm.vv    FSM, \w13, \w2
    slide           \w1, \w15, \at18, \at15
    snow.vshuffle.v FSM, FSM
    addi            F_AT, F_AT, 4
.endm

.macro carry_on
.endm

.macro stop_if_done
    bgeu        F_AT, F_END, .Ldone
.endm

// void snow3g_sdr_initialise(uint32_t *cells, uint32_t fsm[4]);
FUNCTION snow3g_sdr_initialise
    load_windows
    vle32.v     S15, (P1)
    vmv.v.i     FSM, 0
    addi        t4, P0, 4 * 32
1:  clocks      initial_clock, carry_on, 4, RING
    bne         P0, t4, 1b

    snow.vfsm.vv    FSM, S15, v18
    snow.vlfsr.v    v31, v25
    snow.vshuffle.v FSM, FSM
    addi        P0, P0, 16
    vse32.v     v31, (P0)
    vse32.v     FSM, (FSM_AT)
    ret
END snow3g_sdr_initialise

// void snow3g_sdr_clock(uint32_t *cells, uint32_t fsm[4], uint32_t *f, size_t count);
FUNCTION snow3g_sdr_clock
    load_windows
    vle32.v     FSM, (FSM_AT)
    vmv.v.i     v0, 0b1000          // selects F
    slli        F_END, a3, 2
    addi        F_AT, F_AT, -16     // lane 3 of a store there is f[-1]
    add         F_END, F_END, F_AT

    snow.vlfsr.v v31, v25
    snow.vlfsr.v v16, v26
    slide       v31, v29, P0, P1
    slide       v16, v30, P1, P2
1:  clocks      keystream_clock, stop_if_done, 4, RING
    bltu        F_AT, F_END, 1b
.Ldone:
    vse32.v     FSM, (F_AT), v0.t
    vse32.v     FSM, (FSM_AT)
    ret
END snow3g_sdr_clock
