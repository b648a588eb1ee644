// UEA2 with a stream in each lane. Needs V and Xsnow3g, at any VLEN.
//
// Text moves sixteen bytes a lane at a time, by indexed segment accesses, through
// two buffers that take turns.
#include "common/function.inc"
#include "snow_lanes.h"

// Offsets in lane_streams.
#define IN_ADDRESSES    0
#define OUT_ADDRESSES   128
#define FIRST_CELLS     256
#define SAVED           (FIRST_CELLS + 1024)

#define STREAMS a0
#define LANES   a1
#define LAPS    a2
#define IN      a3      // how far each stream has been read
#define OUT     a4      // and written
#define RING    v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31
#define IN_AT   v0      // the streams' addresses, two registers each
#define OUT_AT  v2
// R1, R2 and the earlier R2. Their names come round again after four clocks.
#define FSM     v4, v5, v6, v7

// Afterwards R1 is in \old, R2 in \spare and the earlier R2 in \r2.
.macro clock mode, text, c0, c2, c5, c11, c15, r1, r2, old, spare
    snow.vlanes1.v  \spare, \r1
    snow.vlanef.vv  \r1, \c15, \r2
    snow.vlaner.vv  \old, \r2, \c5
    .ifc \mode,encrypt
    snow.vlanexor.vv \text, \r1, \c0
    .endif
    snow.vlanelfsr.vv \c0, \c2, \c11
    .ifc \mode,initialise
    vxor.vv     \c0, \c0, \r1
    .endif
.endm

// Four clocks on the buffer t0 to t3. Meanwhile \first and \second deal with the buffer \other.
.macro quads count, mode, first, second, t0, t1, t2, t3, other, u1, u2, u3, r1, r2, old, spare, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15
    \first      \other, \count
    clock       \mode, \t0, \c0, \c2, \c5, \c11, \c15, \r1, \r2, \old, \spare
    clock       \mode, \t1, \c1, \c3, \c6, \c12, \c0, \old, \spare, \r2, \r1
    \second     \other, \count
    clock       \mode, \t2, \c2, \c4, \c7, \c13, \c1, \r2, \r1, \spare, \old
    clock       \mode, \t3, \c3, \c5, \c8, \c14, \c2, \spare, \old, \r1, \r2
    .if \count > 1
    quads       (\count - 1), \mode, \first, \second, \other, \u1, \u2, \u3, \t0, \t1, \t2, \t3, \r1, \r2, \old, \spare, \c4, \c5, \c6, \c7, \c8, \c9, \c10, \c11, \c12, \c13, \c14, \c15, \c0, \c1, \c2, \c3
    .endif
.endm

#define BUFFERS v8, v9, v10, v11, v12, v13, v14, v15
// After the discarded clock, every name is one clock on.
#define LATER_FSM   v6, v7, v5, v4
#define LATER_RING  v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v16

.macro nothing buffer, count
.endm

.macro store_text buffer, count
    .if \count == 4
    bltz        OUT, 9f                 // the first lap has nothing before it
    .endif
    vsuxseg4ei64.v \buffer, (OUT), OUT_AT
9:  addi        OUT, OUT, 16
.endm

.macro load_text buffer, count
    .if \count == 1
    beqz        LAPS, 9f                // nor the last anything after it
    .endif
    vluxseg4ei64.v \buffer, (IN), IN_AT
9:  addi        IN, IN, 16
.endm

.macro move_state op
    addi        t0, STREAMS, SAVED
    .irp register, LATER_FSM, LATER_RING
    \op         \register, (t0)
    addi        t0, t0, 64
    .endr
.endm

// void uea2_initialise_lanes(lane_streams *streams, size_t lanes);
FUNCTION uea2_initialise_lanes
    vsetvli     zero, LANES, e32, m1, ta, ma
    li          t1, 64
    addi        t0, STREAMS, FIRST_CELLS
    vlsseg8e32.v v16, (t0), t1
    li          t2, S2_OF_THIS_IS_ZERO
    vmv.v.i     v4, 0
    vmv.v.i     v5, 0
    vmv.v.x     v6, t2
    addi        t0, t0, 32
    vlsseg8e32.v v24, (t0), t1
    li          t0, 2
1:  quads       4, initialise, nothing, nothing, BUFFERS, FSM, RING
    addi        t0, t0, -1
    bnez        t0, 1b
    clock       discard, v8, v16, v18, v21, v27, v31, FSM
    move_state  vse32.v
    ret
END uea2_initialise_lanes

// void uea2_xor_lanes(lane_streams *streams, size_t lanes, size_t laps);
//
// Encrypts at least one lap of each stream, and advances its addresses.
FUNCTION uea2_xor_lanes
    vsetvli     zero, LANES, e32, m1, ta, ma
    addi        a5, STREAMS, IN_ADDRESSES
    vle64.v     IN_AT, (a5)
    addi        a6, STREAMS, OUT_ADDRESSES
    vle64.v     OUT_AT, (a6)
    move_state  vle32.v
    li          IN, 0
    li          OUT, -16
    load_text   v8, 0
1:  addi        LAPS, LAPS, -1
    quads       4, encrypt, store_text, load_text, BUFFERS, LATER_FSM, LATER_RING
    bnez        LAPS, 1b
    store_text  v12, 0
    move_state  vse32.v
    vsetvli     zero, LANES, e64, m2, ta, ma
    vadd.vx     IN_AT, IN_AT, OUT
    vadd.vx     OUT_AT, OUT_AT, OUT
    vse64.v     IN_AT, (a5)
    vse64.v     OUT_AT, (a6)
    ret
END uea2_xor_lanes
