// Four packets of SNOW-V on Xsnowv, one to each element group. Needs V, Zbb and Xsnowv.
//
// The groups fill a register at VLEN 1024, and two at VLEN 512, where `doubled` is set. An
// iteration makes a register of keystream for each packet, 32 bytes at a time, and transposes that.
#include "stream.inc"

#define JOB_LIST    a0
#define VLENB       t2      // bytes in a register
#define ITERATIONS  t1      // in which every packet has a whole chunk

#define FSM         v2      // these four are FIRST
#define OLD         v4
#define LO          v6
#define HI          v8
#define KEYS        v10
#define SPARE       v12
#define ODD_GROUPS  v14     // masks of words
#define HIGH_GROUPS v15

// Each packet has its input, its output, the bytes it has left, a spare register, and its text.
.macro each_packet step, only=-1
    on_packet   \step, \only, 0, a4, t3, s2, a1, v24
    on_packet   \step, \only, 1, a5, t4, s3, a2, v26
    .if doubled
    on_packet   \step, \only, 2, a6, t5, s4, a3, v25
    on_packet   \step, \only, 3, a7, t6, s5, a0, v27
    .else
    on_packet   \step, \only, 2, a6, t5, s4, a3, v28
    on_packet   \step, \only, 3, a7, t6, s5, a0, v30
    .endif
.endm

.macro on_packet step, only, index, packet:vararg
    .if \only < 0 || \only == \index
    \step       \index, \packet
    .endif
.endm

.macro all_words
    .if doubled
    vsetvli     t0, zero, e32, m2, ta, mu
    .else
    vsetvli     t0, zero, e32, m1, ta, mu
    .endif
.endm

.macro find_job index, in, out, left, job, text
    ld          \job, 8 * \index(JOB_LIST)
.endm

.macro find_key_and_iv index, in, out, left, job, text
    ld          \in, 0(\job)
    ld          \out, 8(\job)
.endm

.macro find_text index, in, out, left, job, text
    next_step; sd \left, 8 * \index(sp)
    next_step; ld \left, 32(\job)
    next_step; ld \in, 16(\job)
    next_step; ld \out, 24(\job)
.endm

.macro count_whole_chunks
    next_step; minu a1, s2, s3
    next_step; minu a2, s4, s5
    next_step; minu a1, a1, a2
    next_step; srli ITERATIONS, a1, 7 - doubled
    next_step; slli a1, ITERATIONS, 7 - doubled
    .irp left, s2, s3, s4, s5
    next_step; sub \left, \left, a1
    .endr
.endm

.macro start_packets
    each_packet find_job
    li          t1, CHUNK_BYTES
    each_packet find_key_and_iv
    vsetvli     zero, t1, e8, m1, ta, ma
    vle8.v      v16, (a4)
    vle8.v      v18, (a5)
    vle8.v      v20, (a6)
    vle8.v      v22, (a7)
    vsetivli    zero, 16, e8, m1, ta, ma
    vle8.v      v24, (t3)
    vle8.v      v26, (t4)
    vle8.v      v28, (t5)
    vle8.v      v30, (t6)
    li          t1, OLD_FSM_BYTE * 0x01010101
    vmv.v.i     v0, 0x0F                // the low half of each group
    all_words
    vmv.v.x     OLD, t1
    vmv.v.i     FSM, 0
    vslideup.vi v16, v18, 8
    vslideup.vi v24, v26, 8
    vslideup.vi v20, v22, 8
    vslideup.vi v28, v30, 8
    vmv.v.v     KEYS, v16
    vslideup.vi v24, v28, 16
    vslideup.vi KEYS, v20, 16
    vmerge.vvm  LO, FSM, v24, v0
    vmv.v.v     HI, KEYS
    .set stepped, 0
    each_packet find_text
    count_whole_chunks
    vslidedown.vi SPARE, KEYS, 4
    steps_until 15
    vxor.vv     OLD, OLD, KEYS, v0.t
    steps_until 16
    vxor.vv     FSM, FSM, SPARE, v0.t
    li          t0, 0xFF00FF00
    vmv.v.x     ODD_GROUPS, t0
    .if !doubled
    li          t0, 0xFFFF0000
    vmv.v.x     HIGH_GROUPS, t0
    .endif
.endm

// Exchanges the groups of \y that v0 leaves out with those of \x that it picks, \words further on.
// A second pair fills the waits.
.macro exchange words, x, y, other_x, other_y
    vslidedown.vi SPARE, \x, \words
    .ifnb \other_x
    vslidedown.vi KEYS, \other_x, \words
    vslideup.vi \other_x, \other_y, \words, v0.t
    .endif
    vslideup.vi \x, \y, \words, v0.t
    .ifnb \other_x
    vmerge.vvm  \other_y, KEYS, \other_y, v0
    .endif
    vmerge.vvm  \y, SPARE, \y, v0
.endm

.macro next_move first, second
    .if moved % 2 == 0
    each_packet \first, (moved / 2)
    .else
    each_packet \second, (moved / 2)
    .endif
    .set moved, moved + 1
.endm

.macro no_move packet:vararg
.endm

.macro step_and_move z, half, fsm, old, lo, hi, moves:vararg
    update_fsm  \fsm, \old, \lo, \hi
    next_move   \moves
    update_lfsr \lo, \hi
    add_keystream \z, \half, \fsm, \hi
    .if doubled
    next_move   \moves
    .endif
.endm

.macro make_chunk z, moves:vararg
    vmv.v.i     \z, 0
    step_and_move \z, 0, FSM, OLD, LO, HI, \moves
    step_and_move \z, 1, OLD, FSM, HI, LO, \moves
.endm

// The two macros in \moves run for each packet in turn, in the spare issue slots.
.macro encrypt_chunks moves:vararg
    .set moved, 0
    make_chunk  v16, \moves
    make_chunk  v18, \moves
    .if doubled
    exchange    8, v16, v18
    .else
    make_chunk  v20, \moves
    vmmv.m      v0, ODD_GROUPS
    make_chunk  v22, \moves
    exchange    8, v16, v18, v20, v22
    vmmv.m      v0, HIGH_GROUPS
    exchange    16, v16, v20, v18, v22
    vxor.vv     v30, v30, v22
    vxor.vv     v28, v28, v20
    .endif
    vxor.vv     v24, v24, v16
    vxor.vv     v26, v26, v18
.endm

.macro load_whole index, in, out, left, count, text
    vl1re8.v    \text, (\in)
    add         \in, \in, VLENB
.endm

.macro store_whole index, in, out, left, count, text
    vs1r.v      \text, (\out)
    add         \out, \out, VLENB
.endm

.macro size_part index, in, out, left, count, text
    minu        \count, \left, VLENB
.endm

.macro load_part index, in, out, left, count, text
    vsetvli     zero, \count, e8, m1, ta, ma
    sub         \left, \left, \count
    vle8.v      \text, (\in)
    add         \in, \in, VLENB
.endm

.macro store_part index, in, out, left, count, text
    vsetvli     zero, \count, e8, m1, ta, ma
    vse8.v      \text, (\out)
    add         \out, \out, VLENB
.endm

.macro restore index, in, out, left, count, text
    ld          \left, 8 * \index(sp)
.endm

// void \name(const snow_snowv_job *const jobs[4]);
//
// A job may come twice, since all four load a chunk before any stores it.
.macro define_function name
FUNCTION \name
    addi        sp, sp, -32
    start_packets
    .if doubled
    vmmv.m      v0, ODD_GROUPS
    .endif
    li          VLENB, 128 >> doubled
    beqz        ITERATIONS, 4f
    encrypt_chunks no_move, load_whole
    addi        ITERATIONS, ITERATIONS, -1
    beqz        ITERATIONS, 2f
1:  addi        ITERATIONS, ITERATIONS, -1
    encrypt_chunks store_whole, load_whole
    bnez        ITERATIONS, 1b
2:  each_packet store_whole
    j           4f
3:  each_packet size_part
    each_packet load_part
    all_words
    encrypt_chunks no_move, no_move
    each_packet store_part
4:  or          t0, s2, s3
    or          t1, s4, s5
    or          t0, t0, t1
    bnez        t0, 3b
    each_packet restore
    addi        sp, sp, 32
    ret
END \name
.endm

.set doubled, 0
define_function snowv_four
.set doubled, 1
define_function snowv_four_doubled
