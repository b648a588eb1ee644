// Starts a set of four SNOW 3G streams, each in its own registers, which hides the FSM's latency.
// Needs VLEN 256 or more.
//
// The includer says where a job has its fields, with JOB_BYTES, JOB_KEY and JOB_COUNT. The bearer or
// FRESH, and the direction, follow the count.
#include "snow_steps.inc"

#define SET         4
#define JOBS        a0
#define FIELD(offset) JOB_BYTES * \n + offset(JOBS)

// Runs the macro \step for each stream, with its number, two scalar registers, its state, and
// three spare groups.
.macro each_stream step, inner
    \step       \inner 0, a4, t2, v0, v1, v2, v3, v4, v20
    \step       \inner 1, a5, t3, v5, v6, v7, v8, v9, v21
    \step       \inner 2, a6, t4, v10, v11, v12, v13, v14, v23
    \step       \inner 3, a7, t5, v15, v16, v17, v18, v19, v25
.endm

.macro fetch_key n, x, y, lo, unused:vararg
    ld          \x, FIELD(JOB_KEY)
.endm

.macro load_key n, x, y, lo, unused:vararg
    vle8.v      \lo, (\x)
.endm

.macro spread_key n, x, y, lo, hi, fsm, unused:vararg
    lw          \x, FIELD(JOB_COUNT)
    vrgather.vv \fsm, \lo, TWICE_REVERSED
.endm

.macro place_count n, x, y, lo, hi, unused:vararg
    lw          \y, FIELD(JOB_COUNT + 8)
    vmul.vx     \hi, COUNT_CELLS, \x
    lw          \x, FIELD(JOB_COUNT + 4)
.endm

// The X60 has one pipe for gathers and another for products.
.macro spread_and_place stream:vararg
    bytes       CHUNK
    spread_key  \stream
    words
    place_count \stream
.endm

// Leaves each stream's bearer or FRESH in its x, and its direction in its y.
.macro load_set
    each_stream fetch_key
    few_bytes   16
    each_stream load_key
#ifdef FOR_INORDER
    bytes       CHUNK
    each_stream spread_key
    words
    each_stream place_count
#else
    each_stream spread_and_place
#endif
    .set clocked, 0
.endm

.macro clock_if_next n, x, y, lo, hi, fsm, unused:vararg
    .if clocked / 2 % SET == \n
    .if clocked / (2 * SET) % 2 == 0
    half_of_clocks \lo, \hi, \fsm
    .else
    half_of_clocks \hi, \lo, \fsm
    .endif
    .endif
.endm

.macro half_of_clocks lo, hi, fsm
    .if clocked % 2 == 0
    snow.v3ginit.vv \lo, \hi, \fsm
    .else
    snow.v3gfsm.vv \fsm, \fsm, \hi
    .endif
.endm

// The next of the 32 instructions that do `initialise` for the whole set. Other work goes in
// between them.
.macro next_clock
    each_stream clock_if_next
    .set clocked, clocked + 1
.endm
