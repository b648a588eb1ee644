// The first two chunks of a set, in the order that suits the X60. snow_start.inc says what they leave.

// Once it is final, for the first chunk's keystream to replace.
.macro copy_lo n, x, y, lo, hi, fsm, first, second, z
    .if clocked == 6 * SET + 2 * \n + 1
    copy        \z, \lo
    .endif
.endm

.macro clock
    next_clock
    each_stream copy_lo
.endm

// A quick instruction that follows a slow one waits for the write port, so each kind goes together.
.macro make_first n, in, count, lo, hi, fsm, first, second, z
    load_skipped \n
    snow.v3gz.vv \z, \hi, \fsm
    load_output \n, \in
    snow.v3gfsm.vv \fsm, \fsm, \hi
    skip        \in
.endm

.macro encrypt_first n, out, count, lo, hi, fsm, first, second, z
    vxor.vv     \first, \first, \z
    prefetch_keys (\n/2), (\n%2)
.endm

// Afterwards the cells are \hi and then \lo.
.macro clock_lfsr n, out, count, lo, hi, fsm, first, second, z
    snow.v3glfsr.vv \lo, \lo, \hi
    copy        \z, \hi
.endm

.macro make_second n, out, count, lo, hi, fsm, first, second, z
    snow.v3gz.vv \z, \lo, \fsm
    prefetch_keys (\n/2+2), (\n%2)
.endm

.macro first_chunks
    each_stream make_first
    each_stream encrypt_first
    each_stream clock_lfsr
    each_stream make_second
    each_stream store_first
    words
.endm

.macro with_state step, n, out, count, lo, hi, fsm, first, second, z
    \step       \n, \out, \count, \z, \lo, \hi, \fsm, \first, \second
.endm

.macro clock_fsm lo, fsm
    snow.v3gfsm.vv \fsm, \fsm, \lo
.endm

.macro clock_cells lo, hi
    snow.v3glfsr.vv \hi, \hi, \lo
.endm
