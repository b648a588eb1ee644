// UIA2 of one packet on Xsnow3g.
#include "snow_hash.inc"

// The frame has the row, and then the first chunk of keystream.
#define CHUNKS      ROW_BYTES
#define FRAME       (CHUNKS + CHUNK_BYTES)

#define KEY         a0
#define COUNT       a1
#define FRESH       a2
#define DIRECTION   a3
#define MESSAGE     a4
#define BITS        a5
#define MAC         a6
#define HEAD        a7
#define PLACE       t2

// void snow_uia2(const uint8_t key[16], uint32_t count, uint32_t fresh, uint32_t direction,
//                const uint8_t *message, size_t bits, uint8_t mac[4]);
.macro uia2
    few_bytes   16
    vle8.v      LO, (KEY)
    load_constants
    vrgather.vv FSM, LO, TWICE_REVERSED
    direction_bit DIRECTION, DIRECTION
    words
    place_key   LO, HI, FSM, COUNT
    give_sign   DIRECTION, FRESH
    place_fresh HI, FRESH
    place_direction HI, DIRECTION
    place_iv    LO, HI
    initial_clocks LO, HI, FSM, FSM
    addi        sp, sp, -FRAME
    vmv.v.i     TEXT, 0
    mv          t0, sp
    move_groups vse32.v, TEXT, TEXT
    initial_clocks HI, LO, FSM, FSM
    addi        t3, BITS, 7
    srli        t3, t3, 3
    split_message t3, HEAD
    place_in_row PLACE, 0
    add         t3, MESSAGE, HEAD
    initial_clocks LO, HI, FSM, FSM
    copy_tail   PLACE, t3, v16
    words
    initial_clocks HI, LO, FSM, FSM
    clear_spare_bits PLACE, BITS, t3
    snow.v3gz.vv LO, HI, FSM
    addi        t0, sp, CHUNKS
    vse32.v     LO, (t0)
    beqz        HEAD, 1f
    shrink      MESSAGE, HEAD, PLACE, LO, v4, v6, v8, v10, v12, v14
1:  vsetivli    zero, 1, e64, m1, ta, ma
    vmv.v.x     LENGTHS, BITS
    finish_rows 1, CHUNKS
    addi        sp, sp, FRAME
    vsetivli    zero, 4, e8, m1, ta, ma
    vse8.v      MACS, (MAC)
    ret
    .subsection 1 + paired
.endm
AT_ANY_VLEN snow_uia2, uia2
