// The start of several SNOW 3G streams, one to an element group. Needs V and Xsnow3g, at any VLEN.
//
// void snow3g_first_pieces(const group_states *states, size_t streams, uint64_t pieces[][4]);
#include "common/groups.inc"
#include "snow_initialise.inc"

#define LO      v4
#define HI      v8
#define FSM     v12
#define NEXT    v16

FUNCTION snow3g_first_pieces
    select_streams
    move_parts  vle32.v, LO, HI
    initialise  LO, HI, FSM, NEXT
    snow.v3gz.vv LO, HI, FSM
    vse32.v     LO, (a2)
    ret
END snow3g_first_pieces
