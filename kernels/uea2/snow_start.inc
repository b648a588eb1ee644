// Starts UEA2 in sets of four packets, and encrypts the first 64 bytes of each. One of more than 96
// then joins the queue for a slot.
//
// Besides a job's layout, the includer defines these for job \n.
//
//     load_length n, x;  length_to_bytes n, x      which together give its bytes
//     load_input n, x;  load_output n, x           which give its buffers
//     load_skipped n;  skip x                      which move one past any header, through t1
//     prefetch_packet n, step                      in steps 0 to 5, for a later job, through s1 and s2
//     prefetch_keys n, step                        the same, in steps 0 and 1
#include "snow3g/snow_sets.inc"
#include "snow_slots.h"

#define FEED        a1
#define TAIL        a2
#define ANY_BITS    a3
#define AHEAD       s3

// A schedule gives `clock`, the next initial clock, and `first_chunks`, which stores the first chunk
// and makes the second's keystream. `with_state` names that keystream and the state. A packet that
// goes on must first take clock_fsm and clock_cells.
#ifdef FOR_INORDER
#include "snow_first_inorder.inc"
#else
#include "snow_first_x60.inc"
#endif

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
.macro initial_round n, in, count, lo, hi, fsm, first, second, z
    clock; load_skipped \n; length_to_bytes \n, \count; prefetch_packet \n, 0
    clock; skip \in; minu t0, \count, CHUNK; prefetch_packet \n, 1
    clock; bytes t0; vle8.v \first, (\in); words
    clock; sub t1, \count, t0; add s0, \in, t0; prefetch_packet \n, 2
    clock; minu t1, t1, CHUNK; prefetch_packet \n, 3
    clock; bytes t1; vle8.v \second, (s0); words
    clock; prefetch_packet \n, 4
    clock; prefetch_packet \n, 5
.endm

.macro store_first n, out, count, lo, hi, fsm, first, unused:vararg
    minu        t0, \count, CHUNK
    bytes       t0
    sub         \count, \count, t0
    vse8.v      \first, (\out)
    add         \out, \out, t0
.endm

.macro encrypt_second n, out, count, z, lo, hi, fsm, first, second
    vxor.vv     \second, \second, \z
.endm

.macro finish_or_queue n, out, count, z, lo, hi, fsm, first, second
    bgtu        \count, CHUNK, .Llonger\@
    bytes       \count
    vse8.v      \second, (\out)
.Ldone\@:
    .subsection 1
.Llonger\@:
    words
    addi        t0, \count, -2 * CHUNK_BYTES
    clock_fsm   \lo, \fsm
    load_input  \n, s0
    clock_cells \lo, \hi
    load_skipped \n
    blez        t0, .Lthird\@
    mv          t0, TAIL
    sd          \out, WAITING_OUT(TAIL)
    add         \out, \out, \count
    move_groups vse32.v, \z, \lo, \hi
    addi        \out, \out, -CHUNK_BYTES
    skip        s0
    sd          \out, WAITING_LAST(TAIL)
    addi        s0, s0, CHUNK_BYTES
    sd          s0, WAITING_IN(TAIL)
    addi        TAIL, TAIL, WAITING_BYTES
    vse32.v     \fsm, (t0)
    j           .Ldone\@
.Lthird\@:                              // one chunk is faster without the queue
    snow.v3gz.vv \lo, \hi, \fsm
    bytes       CHUNK
    vse8.v      \second, (\out)
    addi        \count, \count, -CHUNK_BYTES
    addi        \out, \out, CHUNK_BYTES
    skip        s0
    addi        s0, s0, 2 * CHUNK_BYTES
    bytes       \count
    vle8.v      \first, (s0)
    vxor.vv     \first, \first, \lo
    vse8.v      \first, (\out)
    j           .Ldone\@
    .previous
.endm

.macro keep_registers instruction
    .irp n, 0, 1, 2, 3
    \instruction s\n, 8 * \n(sp)
    .endr
.endm

// const void *NAME(const void *jobs, feed *progress);
//
// Starts at least one set, and stops at the last job or when the queue is full. Returns the next job.
.macro START_SETS name
FUNCTION \name
    addi        sp, sp, -32
    keep_registers sd
    ld          TAIL, FEED_TAIL(FEED)
    ld          ANY_BITS, FEED_ANY_BITS(FEED)
    load_constants
1:  load_set
    each_stream place_bearer
    ld          AHEAD, FEED_AHEAD(FEED)
    each_stream finish_iv
    add         AHEAD, AHEAD, JOBS
    each_stream initial_round
    first_chunks
    each_stream with_state, encrypt_second
    ld          s1, FEED_END(FEED)
    ld          s2, FEED_FULL(FEED)
    each_stream with_state, finish_or_queue
    addi        JOBS, JOBS, SET * JOB_BYTES
    bgeu        TAIL, s2, 2f
    bne         JOBS, s1, 1b
2:  sd          TAIL, FEED_TAIL(FEED)
    sd          ANY_BITS, FEED_ANY_BITS(FEED)
    keep_registers ld
    addi        sp, sp, 32
    ret
    .subsection 1
END \name
.endm
