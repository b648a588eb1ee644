// The first two chunks of a set, a stream at a time and with no copies, which suits one vector pipe.
// snow_start.inc says what they leave.

.macro clock
    next_clock
.endm

.macro make_first n, out, count, lo, hi, fsm, first, second, cells
    snow.v3glfsr.vv \cells, \lo, \hi
    load_skipped \n
    snow.v3gz.vv \lo, \hi, \fsm
    load_output \n, \out
    snow.v3gfsm.vv \fsm, \fsm, \hi
    skip        \out
.endm

.macro make_second n, out, count, lo, hi, fsm, first, second, cells
    vxor.vv     \first, \first, \lo
    snow.v3glfsr.vv \lo, \hi, \cells
    snow.v3gz.vv \hi, \cells, \fsm
    snow.v3gfsm.vv \fsm, \fsm, \cells
    store_first \n, \out, \count, \lo, \hi, \fsm, \first
    words
.endm

.macro first_chunks
    each_stream make_first
    each_stream make_second
.endm

.macro with_state step, n, out, count, lo, hi, fsm, first, second, cells
    \step       \n, \out, \count, \hi, \cells, \lo, \fsm, \first, \second
.endm

// make_second has done both.
.macro clock_fsm lo, fsm
.endm

.macro clock_cells lo, hi
.endm
