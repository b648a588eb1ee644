// SNOW-V on Xsnowv, with a stream in each element group. Needs V and Xsnowv, at any VLEN.
#include "common/side_by_side.inc"
#include "snow_step.inc"

#define LO          v4
#define HI          v8
#define OLD         v12
#define FSM         v16
#define Z           v20
#define KEY_LOW     v24
#define KEY_HIGH    v28

// void snowv_initialise_groups(group_states *states, size_t streams);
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
    move_parts  vse32.v, LO, HI, OLD, FSM
    ret
END snowv_initialise_groups

// void snowv_keystream_groups(group_states *states, size_t streams, uint64_t *pieces, size_t steps);
FUNCTION snowv_keystream_groups
    select_streams
    move_parts  vle32.v, LO, HI, OLD, FSM
    update_fsm  FSM, OLD, LO, HI
    j           2f
1:  update_fsm  FSM, OLD, LO, HI        // while the last piece finishes
    store_pieces Z
2:  vmv.v.i     Z, 0
    snow.vsvlfsr.vv LO, LO, HI, SNOWV_VARIANT
    snow.vsvxor.vv  Z, FSM, HI, 0, SNOWV_VARIANT
    step        Z, 1, OLD, FSM, HI, LO
    addi        STEPS, STEPS, -1
    bnez        STEPS, 1b
    move_parts  vse32.v, LO, HI, OLD, FSM
    store_pieces Z
    ret
END snowv_keystream_groups
