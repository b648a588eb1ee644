// The functions that tables.c calls, around a step that the including file defines.
//
// That file defines IN, OUT, X, Y, the place STOP, the LFSRs' halves EVEN and ODD, and these macros:
//
//   step init, copy, low half, high half    One cipher step. `copy` is 0 or 1, in turn.
//   add_key copy, at                        XORs the block at at(IN) into R1.
//   enter, leave                            Take the state at a0, and give it back. a3 must last.

// void snowv_tables_initialise(cipher *c, const uint8_t aligned_key[32]);
FUNCTION snowv_tables_initialise
    enter
    li      OUT, 8
1:  step    1, 0, EVEN, ODD
    addi    OUT, OUT, -1
    bnez    OUT, 2f
    add_key 1, 0
2:  step    1, 1, ODD, EVEN
    bnez    OUT, 1b
    add_key 0, 16
    leave
END snowv_tables_initialise

// void snowv_tables_xor(cipher *c, const buffer_word *in, buffer_word *out, size_t bytes);
//
// `bytes` is a multiple of 16, and not zero. After an odd number of blocks the state is unusable.
FUNCTION snowv_tables_xor
    enter
    add     a3, a3, IN
    STORE   a3, STOP
1:  step    0, 0, EVEN, ODD
    LOAD    X, STOP
    addi    Y, IN, 16
    beq     X, Y, 2f
    step    0, 1, ODD, EVEN
    LOAD    X, STOP
    addi    IN, IN, 32
    addi    OUT, OUT, 32
    bne     X, IN, 1b
2:  leave
END snowv_tables_xor
