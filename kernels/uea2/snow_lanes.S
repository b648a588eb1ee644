// UEA2 with a stream in each lane. Needs V, Zvbb and Xsnow3g, at any VLEN.
//
// Text moves a quad at a time, by indexed segment accesses, through two buffers that alternate.
// Past the last whole quad a buffer starts as zeros, and so ends as keystream.
#include "common/function.inc"
#include "snow_lanes.h"

// Of snow_uea2_job. Each half is three doublewords.
#define JOB_BYTES   48
#define JOB_IN      24

#define JOBS    a0
#define LANES   a1
#define SPARE   a2
#define IN      a3      // how far each stream has been read
#define OUT     a4      // and written
#define WHOLE   a5      // where the whole quads end
#define STOP    a6      // and the last one
#define SHORTEST t2     // in bits
#define LONGEST t3
#define ROW_AT  t4
#define RING    v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31
#define IN_AT   v0      // the streams' addresses, two registers each
#define OUT_AT  v2
// R1, R2 and the earlier R2. Their names come round again after four clocks.
#define FSM     v4, v5, v6, v7

// Afterwards R1 is in \old, R2 in \spare and the earlier R2 in \r2. The LFSR goes first where it
// can, since that hides the next R1's latency.
.macro clock mode, text, c0, c2, c5, c11, c15, r1, r2, old, spare
    .ifnc \mode,encrypt
    snow.vlanelfsr.vv \c0, \c2, \c11
    .endif
    snow.vlanes1.v  \spare, \r1
    snow.vlanef.vv  \r1, \c15, \r2
    snow.vlaner.vv  \old, \r2, \c5
    .ifc \mode,encrypt
    snow.vlanexor.vv \text, \r1, \c0
    snow.vlanelfsr.vv \c0, \c2, \c11
    .endif
    .ifc \mode,initialise
    vxor.vv     \c0, \c0, \r1
    .endif
.endm

// Runs \step unless the clocks are initial ones. Spread between the clocks, its work is free.
.macro beside mode, step, buffer:vararg
    .ifc \mode,encrypt
    \step       \buffer
    .endif
.endm

// Four clocks on the buffer t0 to t3, while the other buffer is stored and loaded.
.macro quads count, mode, t0, t1, t2, t3, other, u1, u2, u3, r1, r2, old, spare, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15
    beside      \mode, store_text, \other, \u1, \u2, \u3
    clock       \mode, \t0, \c0, \c2, \c5, \c11, \c15, \r1, \r2, \old, \spare
    beside      \mode, advance_output
    clock       \mode, \t1, \c1, \c3, \c6, \c12, \c0, \old, \spare, \r2, \r1
    beside      \mode, load_text, \other, \u1, \u2, \u3
    clock       \mode, \t2, \c2, \c4, \c7, \c13, \c1, \r2, \r1, \spare, \old
    beside      \mode, advance_input
    clock       \mode, \t3, \c3, \c5, \c8, \c14, \c2, \spare, \old, \r1, \r2
    .if \count > 1
    quads       (\count - 1), \mode, \other, \u1, \u2, \u3, \t0, \t1, \t2, \t3, \r1, \r2, \old, \spare, \c4, \c5, \c6, \c7, \c8, \c9, \c10, \c11, \c12, \c13, \c14, \c15, \c0, \c1, \c2, \c3
    .endif
.endm

#define BUFFERS v8, v9, v10, v11, v12, v13, v14, v15
// After the discarded clock, every name is one clock on.
#define LATER_FSM   v6, v7, v5, v4
#define LATER_RING  v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v16

.macro advance_input
    addi        IN, IN, 16
.endm

.macro advance_output
    addi        OUT, OUT, 16
    beq         OUT, STOP, .Lodd_words
.endm

.macro move_rows instruction, registers:vararg
    .irp register, \registers
    \instruction \register, (ROW_AT)
    addi        ROW_AT, ROW_AT, 4 * MAX_LANES
    .endr
.endm

.macro store_text buffer, others:vararg
    bgeu        OUT, WHOLE, .Lkeystream\@
    vsuxseg4ei64.v \buffer, (OUT), OUT_AT
.Lstored\@:
    .subsection 1
.Lkeystream\@:
    bltz        OUT, .Lstored\@         // the first quad has nothing before it
    move_rows   vse32.v, \buffer, \others
    j           .Lstored\@
    .previous
.endm

.macro load_text buffer, others:vararg
    bgeu        IN, WHOLE, .Lzeros\@
    vluxseg4ei64.v \buffer, (IN), IN_AT
.Lloaded\@:
    .subsection 1
.Lzeros\@:
    .irp register, \buffer, \others
    vmv.v.i     \register, 0
    .endr
    j           .Lloaded\@
    .previous
.endm

// If every stream has \count more whole words, encrypts them and returns.
.macro odd_words count, load, store
    li          t1, \count
    bne         t0, t1, .Lother\@
    .irp word, 0, 1, 2
    .if \word < \count
    move_rows   vle32.v, v2\word
    .endif
    .endr
    \load       v8, (WHOLE), IN_AT
    vxor.vv     v8, v8, v20
    .if \count > 1
    vxor.vv     v9, v9, v21
    .endif
    .if \count > 2
    vxor.vv     v10, v10, v22
    .endif
    \store      v8, (WHOLE), OUT_AT
    ret
.Lother\@:
.endm

// Until the clocks start. Each of the first five is two registers.
#define LENGTHS     v4      // a segment load puts this after IN_AT and OUT_AT
#define ADDRESSES   v6
#define KEY_AT      v8      // and these three in a row
#define COUNTS      v10     // with the bearers above them
#define DIRECTIONS  v12
#define IV_COUNT    v12
#define IV_BEARER   v13
#define MISALIGNED  v14

// Sets t0 to the first lane in which \addresses is not word-aligned, or to -1.
.macro find_misaligned addresses
    vand.vi     ADDRESSES, \addresses, 3
    vmsne.vi    MISALIGNED, ADDRESSES, 0
    vfirst.m    t0, MISALIGNED
.endm

FUNCTION uea2_run_lanes
    vsetvli     zero, LANES, e64, m2, ta, ma
    li          t1, JOB_BYTES
    vlsseg3e64.v KEY_AT, (JOBS), t1
    addi        t0, JOBS, JOB_IN
    vlsseg3e64.v IN_AT, (t0), t1
    find_misaligned KEY_AT
    bgez        t0, .Lrefuse
    vsetvli     zero, LANES, e32, m1, ta, ma
    li          t0, 32
    vnsrl.wi    v16, DIRECTIONS, 0
    vnsrl.wx    v17, COUNTS, t0
    vsll.vi     v16, v16, 31
    vsll.vi     v17, v17, 27
    vsrl.vi     v16, v16, 5
    vnsrl.wi    IV_COUNT, COUNTS, 0
    vor.vv      IV_BEARER, v16, v17
    vluxseg4ei64.v v16, (zero), KEY_AT

    vsetvli     zero, LANES, e64, m2, ta, ma
    vor.vv      ADDRESSES, IN_AT, OUT_AT
    vredminu.vs v10, LENGTHS, LENGTHS
    vredmaxu.vs v11, LENGTHS, LENGTHS
    find_misaligned ADDRESSES
    vmv.x.s     SHORTEST, v10
    vmv.x.s     LONGEST, v11
    vsetvli     zero, LANES, e32, m1, ta, ma
    bgez        t0, .Lrefuse
    srli        WHOLE, SHORTEST, 7
    addi        STOP, LONGEST, 127
    slli        WHOLE, WHOLE, 4
    srli        STOP, STOP, 7
    addi        t0, WHOLE, 16 * SPARE_QUADS
    slli        STOP, STOP, 4
    bgtu        STOP, t0, .Lrefuse

    vrev8.v     v20, v19                // s4 to s7 are the key's words, from its end
    vrev8.v     v21, v18
    vrev8.v     v22, v17
    vrev8.v     v23, v16
    li          IN, 0
    load_text   v8, v9, v10, v11
    advance_input
    vnot.v      v16, v20
    vnot.v      v17, v21
    vnot.v      v18, v22
    vnot.v      v19, v23
    vmv.v.v     v24, v16
    vxor.vv     v25, v17, IV_COUNT
    vxor.vv     v26, v18, IV_BEARER
    vmv.v.v     v27, v19
    vxor.vv     v28, v20, IV_COUNT
    vmv.v.v     v29, v21
    vmv.v.v     v30, v22
    vxor.vv     v31, v23, IV_BEARER
    li          t0, S2_OF_THIS_IS_ZERO
    vmv.v.i     v4, 0                   // the FSM
    vmv.v.i     v5, 0
    vmv.v.x     v6, t0

    li          OUT, -16
    mv          ROW_AT, SPARE
    li          t0, 2
1:  addi        t0, t0, -1
    quads       4, initialise, BUFFERS, FSM, RING
    bnez        t0, 1b
    clock       discard, v8, v16, v18, v21, v27, v31, FSM
2:  quads       4, encrypt, BUFFERS, LATER_FSM, LATER_RING
    j           2b

.Lodd_words:
    andi        a0, SHORTEST, -32
    mv          a1, LONGEST
    srli        t0, SHORTEST, 5
    mv          ROW_AT, SPARE
    andi        t0, t0, 3
    odd_words   3, vluxseg3ei64.v, vsuxseg3ei64.v
    odd_words   2, vluxseg2ei64.v, vsuxseg2ei64.v
    odd_words   1, vluxei64.v, vsuxei64.v
    ret
.Lrefuse:
    li          a0, -1
    ret
    .subsection 1
END uea2_run_lanes
