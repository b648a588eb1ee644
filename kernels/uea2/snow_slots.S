// Runs UEA2 streams in three slots, each of which is refilled from a queue as its packet ends.
// Needs VLEN 256 or more.
#include "snow3g/snow_steps.inc"
#include "snow_slots.h"

#define QUEUE       a0
#define HEAD        a1
#define STOP        t1

// A slot is its two cursors and its last place in the output, then its text and its FSM, and then its
// keystream, lo and hi. Those three change names with each chunk, and come round after three.
#define SLOT_A      a2, a3, a4, v0, v1
#define SLOT_B      a5, a6, a7, v5, v6
#define SLOT_C      t2, t3, t4, v10, v11
#define A0          SLOT_A, v2, v3, v4
#define A1          SLOT_A, v3, v4, v2
#define A2          SLOT_A, v4, v2, v3
#define B0          SLOT_B, v7, v8, v9
#define B1          SLOT_B, v8, v9, v7
#define B2          SLOT_B, v9, v7, v8
#define C0          SLOT_C, v12, v13, v14
#define C1          SLOT_C, v13, v14, v12
#define C2          SLOT_C, v14, v12, v13

// Loads or stores the slot at \at, and moves that on.
.macro move_slot vector, scalar, at, out, in, last, text, fsm, z, lo, hi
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
    .ifnb \slot
    move_slot   vse32.v, sd, QUEUE, \slot
    .endif
.endm

// Encrypts a chunk in one slot, and loads the text of the next slot. If that is its last chunk, the
// next slot is refilled first; with an empty queue, this one and the \third go back there.
//
// At VLEN 256 a chunk is a whole register, which moves at any alignment with no change of SEW.
.macro visit out, in, last, text, fsm, z, lo, hi, out2, in2, last2, text2, fsm2, z2, lo2, hi2, third:vararg
.Lvisit\@:
    bgeu        \out2, \last2, .Llast_chunk\@
    vxor.vv     \text, \text, \z
    .if whole_registers
    vl1re8.v    \text2, (\in2)
    snow.v3glfsr.vv \z, \lo, \hi
    addi        \in2, \in2, CHUNK_BYTES
    snow.v3gz.vv \lo, \hi, \fsm
    vs1r.v      \text, (\out)
    .else
    snow.v3glfsr.vv \z, \lo, \hi
    bytes       CHUNK
    vle8.v      \text2, (\in2)
    vse8.v      \text, (\out)
    words
    snow.v3gz.vv \lo, \hi, \fsm
    addi        \in2, \in2, CHUNK_BYTES
    .endif
    snow.v3gfsm.vv \fsm, \fsm, \hi
    addi        \out, \out, CHUNK_BYTES

    .subsection 1
.Llast_chunk\@:
    sub         t5, \last2, \out2
    addi        t5, t5, CHUNK_BYTES
    bytes       t5
    vle8.v      \text2, (\in2)
    vxor.vv     \text2, \text2, \z2
    vse8.v      \text2, (\out2)
    words
    beq         HEAD, STOP, .Lempty\@
    take        \out2, \in2, \last2, \text2, \fsm2, \z2, \lo2, \hi2
    j           .Lvisit\@
.Lempty\@:
    addi        \in, \in, -CHUNK_BYTES
    put_back    \out, \in, \last, \text, \fsm, \z, \lo, \hi
    put_back    \third
    ret
    .previous
.endm

.macro three_slots
    take        B0
    take        C0
1:  visit       A0, B0, C0
    visit       B0, C0, A1
    visit       C0, A1, B1
    visit       A1, B1, C1
    visit       B1, C1, A2
    visit       C1, A2, B2
    visit       A2, B2, C2
    visit       B2, C2, A0
    visit       C2, A0, B0
    j           1b
.endm

.macro two_slots
    take        B0
1:  visit       A0, B0
    visit       B0, A1
    visit       A1, B1
    visit       B1, A2
    visit       A2, B2
    visit       B2, A0
    j           1b
.endm

// void NAME(waiting *queue, const waiting *tail);
//
// Runs until a slot finds the queue empty, and leaves the other slots' streams at its front. The
// first stream must have more than one chunk left.
.macro RUN_SLOTS name, slots, whole
FUNCTION \name
    .set whole_registers, \whole
    mv          STOP, a1
    mv          HEAD, QUEUE
    li          CHUNK, CHUNK_BYTES
    words
    take        A0
    bytes       CHUNK
    vle8.v      v0, (a3)
    addi        a3, a3, CHUNK_BYTES
    words
    \slots
    .subsection 1
END \name
.endm

RUN_SLOTS uea2_three_slots, three_slots, 0
RUN_SLOTS uea2_three_slots_256, three_slots, 1
RUN_SLOTS uea2_two_slots, two_slots, 0

// void uea2_finish_alone(const waiting *stream);
FUNCTION uea2_finish_alone
    mv          HEAD, QUEUE
    li          CHUNK, CHUNK_BYTES
    words
    take        a2, a3, a4, TEXT, NEXT, Z0, HI, LO
    encrypt_rest a3, a2, a4
    ret
END uea2_finish_alone
