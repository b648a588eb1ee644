// Protects one PDCP packet on Xsnow3g. The two streams initialise together, and the hash runs in
// the idle cycles of the cipher's FSM.
#include "uia2/snow_hash.inc"

#define KEY             a0
#define INTEGRITY_KEY   a1
#define COUNT           a2
#define BEARER          a3
#define DIRECTION       a4
#define HEADER_BYTES    a5
#define IN              a6
#define OUT             a7
#define BYTES           t2
#define MAC_BYTES       4

// These take the registers of arguments that are no longer needed.
#define BITS            t3
#define PLACE           t4
#define MAC             t5
#define LAST            a2
#define HASHED          a0
#define HASH_END        a1

// The integrity stream, and then its hash.
#define MAC_LO          v16
#define MAC_HI          v18
#define MAC_FSM         v20
#define P4              v18
#define SUMS            v20
#define BLOCKS          v22

// The frame has the row, and then the integrity stream's first chunk.
#define FRAME           (ROW_BYTES + CHUNK_BYTES)

// It loads a chunk ahead, before the cipher's store overwrites the start of that.
.macro hash_chunk
    beq         HASHED, HASH_END, .Lhashed\@
    snow.v3ghash.vv SUMS, P4, BLOCKS
    addi        HASHED, HASHED, CHUNK_BYTES
    vle8.v      BLOCKS, (HASHED)
.Lhashed\@:
.endm

.macro both_clocks lo, hi, mac_lo, mac_hi
    initial_clocks \mac_lo, \mac_hi, MAC_FSM, MAC_FSM
    initial_clocks \lo, \hi, FSM, FSM
.endm

// void snow_pdcp_protect(const uint8_t key[16], const uint8_t integrity_key[16], uint32_t count,
//                        uint32_t bearer, uint32_t direction, size_t header_bytes,
//                        const uint8_t *in, uint8_t *out, size_t bytes);
.macro protect
    few_bytes   16
    vle8.v      MAC_LO, (INTEGRITY_KEY)
    vle8.v      LO, (KEY)
    ld          BYTES, (sp)
    load_constants
    vrgather.vv MAC_FSM, MAC_LO, TWICE_REVERSED
    vrgather.vv FSM, LO, TWICE_REVERSED
    words
    place_key   MAC_LO, MAC_HI, MAC_FSM, COUNT
    slli        t1, BEARER, 27
    place_key   LO, HI, FSM, COUNT
    place_fresh MAC_HI, t1
    uea2_fresh  BEARER, DIRECTION
    place_fresh HI, BEARER
    direction_bit t0, DIRECTION
    place_direction MAC_HI, t0
    place_iv    LO, HI
    place_iv    MAC_LO, MAC_HI
    both_clocks LO, HI, MAC_LO, MAC_HI

    // The rest works in place, since only the output has room for the MAC.
    add         BITS, BYTES, HEADER_BYTES
    addi        sp, sp, -FRAME
    beq         IN, OUT, 2f
    li          t1, 0
1:  sub         t0, BITS, t1
    vsetvli     t0, t0, e8, m8, ta, ma
    add         t4, IN, t1
    add         t5, OUT, t1
    vle8.v      v24, (t4)
    add         t1, t1, t0
    vse8.v      v24, (t5)
    bne         t1, BITS, 1b
    words
2:  add         MAC, OUT, BITS
    vmv.v.i     TEXT, 0
    mv          t0, sp
    move_groups vse32.v, TEXT, TEXT
    both_clocks HI, LO, MAC_HI, MAC_LO
    split_message BITS, HASH_END
    slli        BITS, BITS, 3
    place_in_row PLACE, 0
    add         HASH_END, HASH_END, OUT
    both_clocks LO, HI, MAC_LO, MAC_HI
    copy_tail   PLACE, HASH_END, v24
    few_bytes   MAC_BYTES
    vse8.v      TEXT, (MAC)             // zeros, which the cipher turns into keystream
    words
    both_clocks HI, LO, MAC_HI, MAC_LO
    mv          HASHED, OUT
    add         OUT, OUT, HEADER_BYTES
    addi        LAST, MAC, MAC_BYTES - CHUNK_BYTES
    snow.v3gz.vv MAC_LO, MAC_HI, MAC_FSM
    first_chunk
    addi        t0, sp, ROW_BYTES
    vmv.v.i     SUMS, 0
    vse32.v     MAC_LO, (t0)
    beq         HASHED, HASH_END, 3f
    broadcast_p P4, MAC_LO
    vle8.v      BLOCKS, (HASHED)
    square      P4, SUMS
    square      P4, SUMS
    words
3:  encrypt_rest OUT, OUT, LAST, hash_chunk

    bytes       CHUNK
    add_to_row  PLACE, SUMS, BLOCKS
    vsetivli    zero, MAC_BYTES, e8, m1, ta, ma
    vle8.v      BLOCKS, (MAC)
    vsetivli    zero, 1, e64, m1, ta, ma
    vmv.v.x     LENGTHS, BITS
    finish_rows 1, ROW_BYTES
    addi        sp, sp, FRAME
    vsetivli    zero, MAC_BYTES, e8, m1, ta, ma
    vxor.vv     MACS, MACS, BLOCKS
    vse8.v      MACS, (MAC)
    ret
.endm
AT_ANY_VLEN snow_pdcp_protect, protect
