// SNOW-V on Xsnowv, with a stream in each element group. Needs V and Xsnowv.
#include "common/groups.inc"
#include "snow_step.inc"

#define LO          v4
#define HI          v8
#define OLD         v12
#define FSM         v16
#define KEY_LOW     v24
#define KEY_HIGH    v28

.macro make_piece z
    vmv.v.i     \z, 0
    step        \z, 0, FSM, OLD, LO, HI
    step        \z, 1, OLD, FSM, HI, LO
.endm

// void snowv_initialise_groups(group_states *states, size_t streams, void *first_pieces);
//
// Takes parts 0 and 1 as LO and HI. Unless `first_pieces` is null, also draws 32 bytes from each.
FUNCTION snowv_initialise_groups
    select_streams
    move_parts  vle32.v, LO, HI
    li          t0, 0xF0F0F0F0          // the high half of each group
    vmv.v.x     v0, t0
    li          t0, OLD_FSM_BYTE * 0x01010101
    vmv.v.x     OLD, t0
    vmv.v.i     FSM, 0
    vslidedown.vi KEY_HIGH, HI, 4
    vmerge.vim  KEY_LOW, HI, 0, v0
    vmerge.vim  KEY_HIGH, KEY_HIGH, 0, v0
    initialise  FSM, OLD, LO, HI, KEY_LOW, KEY_HIGH
    beqz        a2, 1f
    make_piece  v20
    vse32.v     v20, (a2)
1:  move_parts  vse32.v, LO, HI, OLD, FSM
    ret
END snowv_initialise_groups

// With n groups in a register, a turn makes n pieces for each of n streams. Transposing those leaves
// each register with one stream's keystream, which whole-register accesses apply at any alignment.

#define TEXTS       a1
#define TURNS       a2
#define VLENB       a3
#define TEXT_BYTES  32      // of a stream_text, which starts with `in` and `out`

// Exchanges the odd groups of \x with the even groups of \y, for n = 2.
.macro exchange_halves x, y
    vslidedown.vi v1, \x, 8
    vslideup.vi \x, \y, 8
    vmerge.vvm  \y, \y, v1, v0
.endm

// Runs \op for each of the first \n streams.
.macro each_stream n, op
    \op         0, t3, t4, v20, v24
    \op         1, t5, t6, v21, v25
    .if \n == 4
    \op         2, a4, a5, v22, v26
    \op         3, a6, a7, v23, v27
    .endif
.endm

.macro point index, in, out, z, text
    ld          \in, TEXT_BYTES * \index(TEXTS)
    ld          \out, TEXT_BYTES * \index + 8(TEXTS)
.endm

.macro begin_piece index, in, out, z, text
    vl1re8.v    \text, (\in)
    make_piece  \z
    add         \in, \in, VLENB
.endm

.macro add_keystream index, in, out, z, text
    vxor.vv     \text, \text, \z
.endm

.macro store_text index, in, out, z, text
    vs1r.v      \text, (\out)
    add         \out, \out, VLENB
.endm

// void snowv_xor_groups(uint32_t *first_stream, const stream_text *texts, size_t turns);
//
// Needs VLEN 512 or 1024. `first_stream` points into part 0 of the states.
FUNCTION snowv_xor_groups
    csrr        VLENB, vlenb
    vsetvli     t1, zero, e32, m1, ta, ma
    move_parts  vle32.v, LO, HI, OLD, FSM
    li          t0, 64
    bne         VLENB, t0, 2f

    each_stream 2, point
    li          t0, 0x00FF              // the low group
    vmv.s.x     v0, t0
1:  each_stream 2, begin_piece
    exchange_halves v20, v21
    each_stream 2, add_keystream
    addi        TURNS, TURNS, -1
    each_stream 2, store_text
    bnez        TURNS, 1b
    j           3f

    // Word 32a + 8b + c of the result is word 32b + 8a + c of the pieces.
2:  each_stream 4, point
    vsetvli     t2, zero, e32, m4, ta, ma
    vid.v       v28
    vsrl.vi     v20, v28, 2
    vxor.vv     v20, v20, v28
    li          t0, 0b11000
    vand.vx     v20, v20, t0
    li          t0, 0b101
    vmul.vx     v20, v20, t0
    vxor.vv     v28, v28, v20
1:  vsetvli     zero, t1, e32, m1, ta, ma
    each_stream 4, begin_piece
    vsetvli     zero, t2, e32, m4, ta, ma
    vrgather.vv v0, v20, v28
    addi        TURNS, TURNS, -1
    vxor.vv     v24, v24, v0
    each_stream 4, store_text
    bnez        TURNS, 1b
    vsetvli     zero, t1, e32, m1, ta, ma

3:  move_parts  vse32.v, LO, HI, OLD, FSM
    ret
END snowv_xor_groups
