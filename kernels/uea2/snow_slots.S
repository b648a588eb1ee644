// Runs UEA2 streams in three slots, each of which is refilled from a queue as its packet ends.
// Needs VLEN 256 or more.
#include "snow3g/snow_steps.inc"
#include "snow_slots.h"

#define QUEUE       a0
#define HEAD        a1
#define STOP        t1

// A slot is its two cursors and its last place in the output, and then its groups: the text, the
// FSM and its next value, the keystream, lo, hi and the next cells. These change names with each
// round, and come back to their own after four.
.macro with_slot step, phase, out, in, last, text, fsm, next, z, lo, hi, cells
    .if \phase == 0
    \step       \out, \in, \last, \text, \fsm, \next, \z, \lo, \hi, \cells
    .else
    with_slot   \step, (\phase-1), \out, \in, \last, \text, \next, \fsm, \lo, \hi, \cells, \z
    .endif
.endm

// Runs the macro \step on each of those slots that is in use.
.macro on step, numbers:vararg
    .irp number, \numbers
    .if \number == 0
    with_slot   \step, phase, a2, a3, a4, v0, v1, v2, v3, v4, v5, v6
    .elseif \number == 1
    with_slot   \step, phase, a5, a6, a7, v7, v8, v9, v10, v11, v12, v13
    .elseif slots == 3
    with_slot   \step, phase, t2, t3, t4, v14, v15, v16, v17, v18, v19, v20
    .endif
    .endr
.endm

// Loads or stores the slot at \at, and moves that on.
.macro move_slot vector, scalar, at, out, in, last, text, fsm, next, z, lo, hi, cells
    \scalar     \out, WAITING_OUT(\at)
    \scalar     \last, WAITING_LAST(\at)
    \scalar     \in, WAITING_IN(\at)
    .irp group, \z, \lo, \hi
    \vector     \group, (\at)
    addi        \at, \at, CHUNK_BYTES
    .endr
    \vector     \fsm, (\at)
    addi        \at, \at, WAITING_BYTES - 3 * CHUNK_BYTES
.endm

.macro take slot:vararg
    move_slot   vle32.v, ld, HEAD, \slot
.endm

.macro put_back slot:vararg
    move_slot   vse32.v, sd, QUEUE, \slot
.endm

// At VLEN 256 a chunk is a whole register, which moves at any alignment with no change of SEW.
.macro move_text whole, some, text, at
    .if whole_registers
    \whole      \text, (\at)
    .else
    bytes       CHUNK
    \some       \text, (\at)
    words
    .endif
    addi        \at, \at, CHUNK_BYTES
.endm

.macro load_text out, in, last, text, unused:vararg
    move_text   vl1re8.v, vle8.v, \text, \in
.endm

.macro store_text out, in, last, text, unused:vararg
    move_text   vs1r.v, vse8.v, \text, \out
.endm

.macro encrypt out, in, last, text, fsm, next, z, unused:vararg
    vxor.vv     \text, \text, \z
.endm

.macro clock_lfsr out, in, last, text, fsm, next, z, lo, hi, cells
    snow.v3glfsr.vv \cells, \lo, \hi
.endm

.macro clock_fsm out, in, last, text, fsm, next, z, lo, hi, cells
    snow.v3gfsm.vv \next, \fsm, \hi
.endm

.macro make_keystream out, in, last, text, fsm, next, z, lo, hi, cells
    snow.v3gz.vv \lo, \hi, \fsm
.endm

.macro leave_if_last out, in, last, unused:vararg
    bgeu        \out, \last, 8f
.endm

.macro encrypt_last out, in, last, text, fsm, next, z, unused:vararg
    sub         t5, \last, \out
    addi        t5, t5, CHUNK_BYTES
    bytes       t5
    vle8.v      \text, (\in)
    mv          t0, \out
    vxor.vv     \text, \text, \z
    words
.endm

// It comes after the refill's loads, which on the X60 would wait for it.
.macro store_last out, in, last, text, unused:vararg
    bytes       t5
    vse8.v      \text, (t0)
    words
.endm

// A slot with one chunk left ends its packet, and takes the next. With an empty queue, the others
// go back there.
.macro refill slot, others:vararg
.Lcheck\@:
    on          leave_if_last, \slot
    .subsection 1
8:  on          encrypt_last, \slot
    beq         HEAD, STOP, .Lempty\@
    on          take, \slot
    on          store_last, \slot
    j           .Lcheck\@
.Lempty\@:
    on          store_last, \slot
    on          put_back, \others
    ret
    .previous
.endm

// A chunk in each slot. The FSM's instructions are slow and the others quick, and all write through
// one port. On the X60 this order leaves that port idle for 3 cycles in 27, and none does better.
.macro round
    refill      0, 1, 2
    refill      1, 0, 2
    .if slots == 3
    refill      2, 0, 1
    .endif
    on          clock_lfsr, 0
    on          clock_fsm, 0
    on          load_text, 0
    on          clock_lfsr, 1
    on          load_text, 1
    on          clock_lfsr, 2
    on          clock_fsm, 1
    on          load_text, 2
    on          clock_fsm, 2
    on          encrypt, 0, 1
    on          make_keystream, 0
    on          store_text, 0
    on          make_keystream, 1
    on          store_text, 1
    on          encrypt, 2
    on          make_keystream, 2
    on          store_text, 2
    .set phase, phase + 1
.endm

// void NAME(waiting *queue, const waiting *tail);
//
// Runs until a slot finds the queue empty, and leaves the other slots' streams at its front.
.macro RUN_SLOTS name, count, whole
FUNCTION \name
    .set slots, \count
    .set whole_registers, \whole
    .set phase, 0
    mv          STOP, a1
    mv          HEAD, QUEUE
    li          CHUNK, CHUNK_BYTES
    words
    on          take, 0, 1, 2
1:  .rept 4
    round
    .endr
    j           1b
    .subsection 1
END \name
.endm

RUN_SLOTS uea2_three_slots, 3, 0
RUN_SLOTS uea2_three_slots_256, 3, 1
RUN_SLOTS uea2_two_slots, 2, 0

// void uea2_finish_alone(const waiting *stream);
FUNCTION uea2_finish_alone
    mv          HEAD, QUEUE
    li          CHUNK, CHUNK_BYTES
    words
    take        a2, a3, a4, TEXT, NEXT, FSM, Z0, HI, LO, Z1
    encrypt_rest a3, a2, a4
    ret
END uea2_finish_alone
