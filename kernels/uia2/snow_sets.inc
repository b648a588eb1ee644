// UIA2 on Xsnow3g, in sets of four packets.
//
// Besides a job's layout, the includer defines these for job \n, in the stream's registers x and y:
//
//     make_fresh x, y                             from the word after the count; y is the direction's bit
//     fetch_length n, x, y;  find_length x, y     which together leave bits in BITS and bytes in x
//     fetch_mac n, x, y;  find_mac x, y           which together leave its address in x
//     load_message n, x
//     clear_spare place                           if a length may have spare bits
//     copy_message n, group, lmul                 if it must also go to an output
#include "snow3g/snow_sets.inc"
#include "snow_hash.inc"

#define END_OF_JOBS a1
#define BITS        a2
#define TAIL        a3
#define ZEROS       v27

// The frame has the rows, then each message's first chunk of keystream, and then their lengths.
#define CHUNKS      (SET * ROW_BYTES)
#define BIT_COUNTS  (CHUNKS + SET * CHUNK_BYTES)
#define FRAME       (BIT_COUNTS + SET * 8)

.macro add_fresh n, fresh, direction, lo, hi, fsm, unused:vararg
    vxor.vv     \lo, \fsm, INVERTED
    direction_bit \direction, \direction
    make_fresh  \fresh, \direction
    addi        t0, sp, ROW_BYTES * \n
    place_fresh \hi, \fresh
    vse32.v     ZEROS, (t0)
.endm

.macro add_direction n, x, y, lo, hi, fsm, unused:vararg
    vandn.vv    \fsm, \fsm, INVERTED
    place_direction \hi, \y
    fetch_length \n, \x, \y
.endm

.macro finish_iv n, x, y, lo, hi, unused:vararg
    addi        t0, sp, ROW_BYTES * \n + CHUNK_BYTES
    place_iv    \lo, \hi
    vse32.v     ZEROS, (t0)
.endm

// A round of initial clocks for all four, while this one's tail goes to its row. It leaves where
// that is in \place, and the bytes before it in \head.
.macro initial_round n, place, head, unused:vararg
    next_clock; find_length \place, \head
    next_clock; split_message \place, \head, next_clock
    load_message \n, TAIL
    next_clock; neg \place, t0; add TAIL, TAIL, \head
    next_clock; vsetvli zero, t0, e8, m2, ta, ma; vle8.v v20, (TAIL); words
    next_clock; andi \place, \place, -8; add \place, \place, sp
    next_clock; addi \place, \place, ROW_BYTES * (\n + 1); sd BITS, BIT_COUNTS + 8 * \n(sp)
    next_clock; vsetvli zero, t0, e8, m2, ta, ma; vse8.v v20, (\place); words
    clear_spare \place
.endm

// On the X60, a message's copy starts while the FSM is busy. On `inorder` it waits for eight free
// registers.
.macro copy_early n
#ifndef FOR_INORDER
    copy_message \n, v20, m2
#endif
.endm

.macro copy_late n, unused:vararg
#ifdef FOR_INORDER
    copy_message \n, v0, m8
#endif
.endm

.macro make_keys n, place, head, lo, hi, fsm, unused:vararg
    snow.v3gz.vv \lo, \hi, \fsm
    .if \n > 0                          // any sooner, it would wait for the last tail's store
    copy_early  (\n-1)
    .endif
.endm

.macro shrink_if_long n, place, head, lo, hi, fsm, a, b, c
    addi        t0, sp, CHUNKS + CHUNK_BYTES * \n
    vse32.v     \lo, (t0)
    beqz        \head, .Lshort\@
    load_message \n, TAIL
    shrink      TAIL, \head, \place, \lo, \hi, \fsm, \a, \b, \c, v29
    words
.Lshort\@:
.endm

.macro each_fetch_mac n, x, y, unused:vararg
    fetch_mac   \n, \x, \y
.endm

.macro fetch_macs
    each_stream each_fetch_mac
.endm

.macro each_find_mac n, x, y, unused:vararg
    find_mac    \x, \y
.endm

// The first needs no slide.
.macro pick_mac n, mac, y, lo, unused:vararg
    .if \n == 0
    vse8.v      MACS, (\mac)
    .else
    vslidedown.vi \lo, MACS, 8 * \n
    .endif
.endm

.macro store_mac n, mac, y, lo, unused:vararg
    .if \n > 0
    vse8.v      \lo, (\mac)
    .endif
.endm

// void NAME(const void *jobs, const void *end);
//
// Takes at least one set, and whole ones.
.macro HASH_SETS name
FUNCTION \name
    addi        sp, sp, -FRAME
    load_constants
    vmv.v.i     ZEROS, 0
1:  load_set
    each_stream add_fresh
    each_stream add_direction
    each_stream finish_iv
    each_stream initial_round
    each_stream make_keys
    copy_early  (SET-1)
    each_stream shrink_if_long
    vsetivli    zero, SET, e64, m1, ta, ma
    addi        t0, sp, BIT_COUNTS
    vle64.v     LENGTHS, (t0)
    finish_rows SET, CHUNKS, fetch_macs
    each_stream each_find_mac
    each_stream copy_late
    few_bytes   4
    each_stream pick_mac
    each_stream store_mac
    addi        JOBS, JOBS, SET * JOB_BYTES
    bne         JOBS, END_OF_JOBS, 1b
    addi        sp, sp, FRAME
    ret
    .subsection 1
END \name
.endm
