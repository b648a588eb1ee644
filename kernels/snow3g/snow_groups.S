// SNOW 3G on Xsnow3g, with a stream in each element group. Needs V and Xsnow3g, at any VLEN.
#include "common/side_by_side.inc"
#include "snow_initialise.inc"

#define LO      v4
#define HI      v8
#define NEW     v12
#define OLDER   v24
#define FSM     v16
#define NEXT    v20
#define STARTED a5

// void snow3g_initialise_groups(group_states *states, size_t streams);
FUNCTION snow3g_initialise_groups
    select_streams
    move_parts  vle32.v, LO, HI
    initialise  LO, HI, FSM, NEXT
    move_parts  vse32.v, LO, HI, FSM
    ret
END snow3g_initialise_groups

// Leaves keystream in \lo, and stores the previous step's from \older. A result takes ten cycles, so
// four registers take turns, and the names come round again after four steps.
.macro steps count, lo, hi, new, older, fsm, next
    snow.v3gfsm.vv  \next, \fsm, \hi
    snow.v3glfsr.vv \new, \lo, \hi
    snow.v3gz.vv    \lo, \hi, \fsm
    addi        STEPS, STEPS, -1
    .if \count == 4
    beqz        STARTED, 2f
    .endif
    store_pieces \older
2:  .if \count > 1
    bnez        STEPS, 3f
    store_pieces \lo
    ret
3:  steps       (\count - 1), \hi, \new, \older, \lo, \next, \fsm
    .endif
.endm

// void snow3g_keystream_groups(group_states *states, size_t streams, uint64_t *pieces,
//                              size_t steps);
FUNCTION snow3g_keystream_groups
    select_streams
    move_parts  vle32.v, LO, HI, FSM
    li          STARTED, 0
1:  steps       4, LO, HI, NEW, OLDER, FSM, NEXT
    li          STARTED, 1
    bnez        STEPS, 1b
    move_parts  vse32.v, LO, HI, FSM
    store_pieces OLDER
    ret
END snow3g_keystream_groups
