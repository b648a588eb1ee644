// Scalar SNOW 3G for RV32 and RV64, around a clock that the including file defines.
//
// Sixteen clocks are unrolled, so the LFSR is a ring of registers that never shifts. The FSM goes
// from FSM_EVEN to FSM_ODD and back, which spares moves. That file defines both, and these macros:
//
//   clock mode, at, r1, r2, r3, next_r1, next_r2, next_r3, s0, s2, s5, s6, s11, s15
//       Replaces s0 with the new cell. In mode ENCRYPT it turns at(IN) into at(OUT).
//   first_r3 r3, s5
//       Gives R3 its first value, in whatever form the clock keeps it.
//   prepare r1, r2, r3
//       Sets up any registers and any of the 8 bytes at 0(sp) that the clock expects.
//
// A clock may use a0, a3 to a7, and t0 to t3.
#include "common/scalar.inc"

#define INITIALISE  0
#define DISCARD     1
#define ENCRYPT     2

#define IN          a1
#define OUT         a2
#define RING        s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, t4, t5, t6, ra
#define FSM_AT      64      // in the state, after the cells

// The frame.
#define STATE       8
#define STOP        16
#define REST        24
#define LAST_WORD   32
#define SAVED       40
#define FRAME       ((SAVED + SAVED_BYTES + 15) / 16 * 16)

// Clock number \t, of which \c0 is cell 0.
.macro clock_on mode, t, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15
    .if \t % 2
    clock   \mode, (4 * \t), FSM_ODD, FSM_EVEN, \c0, \c2, \c5, \c6, \c11, \c15
    .else
    clock   \mode, (4 * \t), FSM_EVEN, FSM_ODD, \c0, \c2, \c5, \c6, \c11, \c15
    .endif
.endm

// An assembler nests only 20 macros, so this takes four clocks at each level.
.macro clocks mode, t, c0, c1, c2, c3, rest:vararg
    clock_on \mode, \t, \c0, \c1, \c2, \c3, \rest
    clock_on \mode, (\t + 1), \c1, \c2, \c3, \rest, \c0
    clock_on \mode, (\t + 2), \c2, \c3, \rest, \c0, \c1
    clock_on \mode, (\t + 3), \c3, \rest, \c0, \c1, \c2
    .if \t < 12
    clocks  \mode, (\t + 4), \rest, \c0, \c1, \c2, \c3
    .endif
.endm

// These move parts of the state at a0. The ring's first register is cell \first.
.macro move_cells op, first
    .set    .Lcell, \first
    .irp register, RING
    \op     \register, 4 * (.Lcell % 16)(a0)
    .set    .Lcell, .Lcell + 1
    .endr
.endm

.macro move_fsm op, r1, r2, r3
    \op     \r1, FSM_AT(a0)
    \op     \r2, FSM_AT + 4(a0)
    \op     \r3, FSM_AT + 8(a0)
.endm

.macro start_fsm r1, r2, r3
    li      \r1, 0
    li      \r2, 0
    first_r3 \r3, s5
.endm

// R1 and R3 may have changed places.
.macro back_to_even r1, r2, r3, odd_r1, odd_r2, odd_r3
    .ifnc \r1, \odd_r1
    mv      a0, \odd_r1
    mv      \r3, \odd_r3
    mv      \r1, a0
    .endif
    .ifnc \r2, \odd_r2
    mv      \r2, \odd_r2
    .endif
.endm

.macro enter
    addi    sp, sp, -FRAME
    move_saved STORE, SAVED
    STORE   a0, STATE(sp)
.endm

.macro leave
    move_saved LOAD, SAVED
    addi    sp, sp, FRAME
    ret
.endm

.macro ring_functions

// void snow3g_ring_initialise(snow_state *state);
//
// Does the 32 initial clocks and the discarded one, on cells that hold the key and the IV.
FUNCTION snow3g_ring_initialise
    enter
    move_cells lw, 0
    start_fsm FSM_EVEN
    prepare FSM_EVEN
    li      IN, 2
1:  clocks  INITIALISE, 0, RING
    addi    IN, IN, -1
    bnez    IN, 1b
    clock_on DISCARD, 0, RING
    LOAD    a0, STATE(sp)
    move_cells sw, 15
    move_fsm sw, FSM_ODD
    leave
END snow3g_ring_initialise

// uint32_t snow3g_ring_xor(snow_state *state, const uint32_t *in, uint32_t *out, size_t bytes);
//
// Encrypts the whole words, and returns the keystream for any part of one that is left, with its
// first byte lowest. The state stays usable only after a multiple of 64 bytes.
FUNCTION snow3g_ring_xor
    enter
    andi    t0, a3, 63
    STORE   t0, REST(sp)
    sub     a3, a3, t0
    add     t0, IN, a3
    STORE   t0, STOP(sp)
    beq     t0, IN, 2f
    move_cells lw, 0
    move_fsm lw, FSM_EVEN
    prepare FSM_EVEN
1:  clocks  ENCRYPT, 0, RING
    LOAD    a0, STOP(sp)
    addi    IN, IN, 64
    addi    OUT, OUT, 64
    bne     IN, a0, 1b
    LOAD    a0, STATE(sp)
    move_cells sw, 0
    move_fsm sw, FSM_EVEN

    // The rest takes a clock at a time, in a window that slides on into the state's unused part.
#define WINDOW      s1
#define LEFT        s3
2:  LOAD    LEFT, REST(sp)
    beqz    LEFT, 5f
    mv      WINDOW, a0
    move_fsm lw, FSM_EVEN
    prepare FSM_EVEN
    sw      zero, LAST_WORD(sp)
    addi    LEFT, LEFT, -4
    bgez    LEFT, 4f
3:  addi    IN, sp, LAST_WORD
    mv      OUT, IN
4:  lw      s0, 0(WINDOW)
    .irp cell, 2, 5, 6, 11
    lw      s\cell, 4 * \cell(WINDOW)
    .endr
    lw      ra, 60(WINDOW)
    addi    LEFT, LEFT, -4
    clock_on ENCRYPT, 0, RING
    sw      s0, 64(WINDOW)
    back_to_even FSM_EVEN, FSM_ODD
    addi    WINDOW, WINDOW, 4
    addi    IN, IN, 4
    addi    OUT, OUT, 4
    bgez    LEFT, 4b
    addi    a0, LEFT, 3
    bgez    a0, 3b
    lw      a0, LAST_WORD(sp)
5:  leave
END snow3g_ring_xor

.endm
