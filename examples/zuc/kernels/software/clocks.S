// zuc.h's functions for RV64 with Zba and Zbb, and V if it is there. zuc_clocks.py writes the unrolled clocks.
#include "software/layout.h"
#ifdef ZUC_ASSEMBLY
#include "common/scalar.inc"

#define STATE       a0
#define TEXT        a1
#define HELD        a2      // a value that each kind of clock keeps for later
#define TABLES      a3
#define PRIME       a4
#define RECIPROCAL  a5      // 2^64 / PRIME, rounded down

// The frame.
.set halves_at, 0
.set x0_at, 64
.set u_at, 72
.set v_at, 76
.set fsm_at, 80
.set state_at, 88
.set stop_at, 96
#define SAVED       104
#define FRAME       (SAVED + SAVED_BYTES)

#include "zuc_clocks.inc"

.macro move_cells op
    .set    cell_at, 0
    .irp register, CELLS
    \op     \register, cell_at(STATE)
    .set    cell_at, cell_at + 4
    .endr
.endm

.macro enter
    addi    sp, sp, -FRAME
    li      PRIME, 0x7FFFFFFF
    move_saved sd, SAVED
    ld      t0, ZUC_FSM_AT(STATE)
    li      RECIPROCAL, (1 << 33) + 4
    move_cells lw
#ifdef __riscv_vector
    lla     TABLES, zuc_boxes
    li      t1, 256 << 16
    vsetivli zero, 4, e32, m1, ta, ma
    vmv.v.x v1, t1                      // bytes alternate between the two S-boxes
    vsetivli zero, 1, e64, m1, ta, ma
#else
    lla     TABLES, zuc_tables + 2048   // a load's offset reaches 2 KB each way
#endif
    sd      t0, fsm_at(sp)
    sd      STATE, state_at(sp)
.endm

.macro keep_state
    ld      STATE, state_at(sp)
    ld      t0, fsm_at(sp)
    sd      HELD, ZUC_WINDOW_AT(STATE)
    move_cells sw
    sd      t0, ZUC_FSM_AT(STATE)
.endm

.macro leave
    move_saved ld, SAVED
    addi    sp, sp, FRAME
    ret
.endm

// void zuc_initialise(zuc *state);
FUNCTION zuc_initialise
    enter
    split_initial_cells
    li      TEXT, 2
1:  initial_clocks
    addi    TEXT, TEXT, -1
    bnez    TEXT, 1b
    leading_clocks
    keep_state
    leave
END zuc_initialise

// void zuc_blocks(zuc *state, zuc_text *text, size_t bytes);
FUNCTION zuc_blocks
    enter
    add     a2, a2, TEXT
    sd      a2, stop_at(sp)
    ld      HELD, ZUC_WINDOW_AT(STATE)
    split_cells
1:  block_clocks
    ld      t0, stop_at(sp)
    addi    TEXT, TEXT, ZUC_BLOCK_BYTES
    bne     TEXT, t0, 1b
    keep_state
    leave
END zuc_blocks

// void zuc_last_words(zuc *state, uint32_t *words, size_t count);
FUNCTION zuc_last_words
    enter
    sh2add  HELD, a2, TEXT
    split_cells
1:  word_clocks
    j       1b
9:  leave
END zuc_last_words
#endif
