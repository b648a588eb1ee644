// Starts UEA2 in sets of four packets, and encrypts the first 64 bytes of each. One of more than 96
// then joins the queue for a slot.
//
// Besides a job's layout, the includer defines these for job \n.
//
//     load_length n, x;  length_to_bytes n, x      which together give its bytes
//     load_input n, x;  load_output n, x           which give its buffers
//     load_skipped n;  skip x                      which move one past any header, through t1
#include "snow3g/snow_sets.inc"
#include "snow_slots.h"

#define FEED        a1
#define TAIL        a2
#define ANY_BITS    a3

.macro place_bearer n, bearer, direction, lo, hi, fsm, unused:vararg
    slli        \direction, \direction, 31
    slli        \bearer, \bearer, 27
    srliw       \direction, \direction, 5
    vxor.vv     \lo, \fsm, INVERTED
    or          \bearer, \bearer, \direction
    vandn.vv    \fsm, \fsm, INVERTED
    load_length \n, \direction
    place_fresh \hi, \bearer
.endm

.macro finish_iv n, in, length, lo, hi, unused:vararg
    load_input  \n, \in
    place_iv    \lo, \hi
.endm

// A round of initial clocks for all four, while this one's text is loaded.
.macro initial_round n, in, count, lo, hi, fsm, first, second, cells
    next_clock; load_skipped \n
    next_clock; length_to_bytes \n, \count
    next_clock; skip \in
    next_clock; minu t0, \count, CHUNK
    next_clock; sub t1, \count, t0
    next_clock; minu t1, t1, CHUNK
    next_clock; add s0, \in, t0
    next_clock; bytes t0
    vle8.v \first, (\in); bytes t1
    vle8.v \second, (s0); words
.endm

.macro make_first n, in, count, lo, hi, fsm, first, second, cells
    snow.v3glfsr.vv \cells, \lo, \hi
    load_skipped \n
    snow.v3gz.vv \lo, \hi, \fsm
    load_output \n, \in
    snow.v3gfsm.vv \fsm, \fsm, \hi
    skip        \in
.endm

// Afterwards \hi is the second chunk's keystream, and the cells are \cells and then \lo.
.macro make_second n, out, count, lo, hi, fsm, first, second, cells
    vxor.vv     \first, \first, \lo
    snow.v3glfsr.vv \lo, \hi, \cells
    snow.v3gz.vv \hi, \cells, \fsm
    minu        t0, \count, CHUNK
    snow.v3gfsm.vv \fsm, \fsm, \cells
    sub         \count, \count, t0
    bytes       t0
    vse8.v      \first, (\out)
    words
    add         \out, \out, t0
.endm

.macro finish_or_queue n, out, count, lo, hi, fsm, first, second, cells
    bgtu        \count, CHUNK, .Llonger\@
    bytes       \count
    vse8.v      \second, (\out)
.Ldone\@:
    .subsection 1
.Llonger\@:
    words
    addi        t0, \count, -2 * CHUNK_BYTES
    load_input  \n, s0
    blez        t0, .Lthird\@
    load_skipped \n
    sd          \out, WAITING_OUT(TAIL)
    add         \out, \out, \count
    mv          t0, TAIL
    addi        \out, \out, -CHUNK_BYTES
    move_groups vse32.v, \hi, \cells, \lo, \fsm
    skip        s0
    sd          \out, WAITING_LAST(TAIL)
    addi        s0, s0, CHUNK_BYTES
    sd          s0, WAITING_IN(TAIL)
    addi        TAIL, TAIL, WAITING_BYTES
    j           .Ldone\@
.Lthird\@:                              // one chunk is faster without the queue
    snow.v3gz.vv \cells, \lo, \fsm
    load_skipped \n
    bytes       CHUNK
    vse8.v      \second, (\out)
    addi        \count, \count, -CHUNK_BYTES
    addi        \out, \out, CHUNK_BYTES
    skip        s0
    addi        s0, s0, 2 * CHUNK_BYTES
    bytes       \count
    vle8.v      \first, (s0)
    vxor.vv     \first, \first, \cells
    vse8.v      \first, (\out)
    j           .Ldone\@
    .previous
.endm

.macro encrypt_second n, out, count, lo, hi, fsm, first, second, cells
    vxor.vv     \second, \second, \hi
.endm

// const void *NAME(const void *jobs, feed *progress);
//
// Starts at least one set, and stops at the last job or when the queue is full. Returns the next job.
.macro START_SETS name
FUNCTION \name
    addi        sp, sp, -16
    sd          s0, (sp)
    ld          TAIL, FEED_TAIL(FEED)
    ld          ANY_BITS, FEED_ANY_BITS(FEED)
    load_constants
1:  load_set
    each_stream place_bearer
    each_stream finish_iv
    each_stream initial_round
    each_stream make_first
    each_stream make_second
    each_stream encrypt_second
    each_stream finish_or_queue
    ld          t0, FEED_END(FEED)
    ld          t1, FEED_FULL(FEED)
    addi        JOBS, JOBS, SET * JOB_BYTES
    bgeu        TAIL, t1, 2f
    bne         JOBS, t0, 1b
2:  sd          TAIL, FEED_TAIL(FEED)
    sd          ANY_BITS, FEED_ANY_BITS(FEED)
    ld          s0, (sp)
    addi        sp, sp, 16
    ret
    .subsection 1
END \name
.endm
