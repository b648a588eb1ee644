// SNOW-V with both LFSRs clocked at once. Needs V.
//
// LO is a0..a7 and b0..b7, and HI the other cells. The AES rounds work in place, so the FSM's
// registers change names at each step, and come round after three. The includer supplies the rounds
// as five macros, defines LOOK_UPS_HOLD_THE_PORT, and then uses define_functions:
//
//     load_aes_constants     at SEW 8
//     begin_aes r1, r2       when R1 or R2 has been set from outside; at SEW 8
//     rounds_on_words r1, r2 may replace each with its AES round; at SEW 32
//     permute r1, r2, r3     sets \r3 to sigma of SUM; at SEW 8
//     end_step r1, r2, r3    finishes the rounds; at SEW 8
#include "common/function.inc"
#include "permutations.inc"
#include "variant.h"

#define STATE       a0
#define LO          v2
#define HI          v4
#define MODULI      v6
#define HALF_MODULI v8
#define FROM_LO     v10     // gather indices for the tapped cells; one beyond the group gives zero
#define FROM_HI     v12
#define OTHER       v14     // gather indices for the other LFSR
#define SIGMA       v1
#define T1          v16
#define Z           v28
#define SUM         v29
#define TEXT        v30
#define FSM_0       v25, v26, v27       // R1, R2, R3
#define FSM_1       v27, v25, v26
#define FSM_2       v26, v27, v25

.macro bytes
    vsetivli    zero, 16, e8, m1, ta, ma
.endm

.macro cells
    vsetivli    zero, 16, e16, m2, ta, ma
.endm

.macro words
    vsetivli    zero, 4, e32, m1, ta, ma
.endm

// Loads or stores registers from t0, 32 bytes apart.
.macro move_rows op, registers:vararg
    .irp register, \registers
    \op         \register, (t0)
    addi        t0, t0, 32
    .endr
.endm

.macro load_constants
    lla         t0, .Lconstants
    cells
    move_rows   vle16.v, MODULI, HALF_MODULI, FROM_LO, FROM_HI, OTHER
    bytes
    vle8.v      SIGMA, (t0)
    load_aes_constants
.endm

.macro move_state lfsr_op, fsm_op, r1, r2, r3
    mv          t0, STATE
    cells
    move_rows   \lfsr_op, LO, HI
    bytes
    move_rows   \fsm_op, \r1, \r2, \r3
.endm

.macro take_t1 hi
    vsetivli    zero, 16, e8, m2, ta, ma
    vslidedown.vi T1, \hi, 16
.endm

.macro adders
    .if SNOWV_ADDER_BITS == 16
    vsetivli    zero, 8, e16, m1, ta, ma
    .else
    words
    .endif
.endm

// Sets Z, or with \text XORs it in too.
.macro clock_fsm lo, hi, r1, r2, r3, text
    adders
    .if SNOWV_T2_CELL
    vxor.vv     SUM, \r3, \hi
    .else
    vxor.vv     SUM, \r3, \lo
    .endif
    vadd.vv     Z, \r1, T1
    vadd.vv     SUM, SUM, \r2
    vxor.vv     Z, Z, \r2
    rounds_on_words \r1, \r2
    .ifnb \text
    vxor.vv     Z, Z, \text
    .endif
.endm

// Replaces \lo with the next cells, and takes their T1.
.macro clock_lfsr lo, hi
    cells
    vrgather.vv v18, \lo, FROM_LO
    vrgather.vv v20, \hi, FROM_HI
    vrgather.vv v22, \lo, OTHER
    vsra.vi     T1, \lo, 15
    vadd.vv     \lo, \lo, \lo
    vxor.vv     v18, v18, v20
    vand.vv     T1, T1, MODULI          // what multiplication by x adds
    .if SNOWV_DIVIDES
    vand.vi     v20, \hi, 1
    vxor.vv     \lo, \lo, v22
    vmul.vv     v20, v20, HALF_MODULI   // what division by x adds
    vsrl.vi     v22, \hi, 1
    vxor.vv     v18, v18, T1
    vxor.vv     \lo, \lo, v20
    vxor.vv     v18, v18, v22
    .else
    vxor.vv     \lo, \lo, v22
    vxor.vv     v18, v18, T1
    .endif
    vxor.vv     \lo, \lo, v18
.endm

.macro initial_step lo, hi, r1, r2, r3
    clock_fsm   \lo, \hi, \r1, \r2, \r3
    clock_lfsr  \lo, \hi
    vsetivli    zero, 16, e8, m1, tu, ma
    vxor.vv     \lo, \lo, Z
    bytes
    permute     \r1, \r2, \r3
    end_step    \r1, \r2, \r3
    take_t1     \lo
.endm

.macro add_key r1, offset
    bytes
    addi        t0, a1, \offset
    vle8.v      TEXT, (t0)
    vxor.vv     \r1, \r1, TEXT
.endm

#define IN          a1
#define OUT         a2
#define BYTES       a3
#define BLOCK_BYTES a4

// Starts and ends at SEW 8.
.macro keystream_step lo, hi, r1, r2, r3
    bgeu        BYTES, BLOCK_BYTES, 1f
    adders
    vadd.vv     Z, \r1, T1
    vxor.vv     Z, Z, \r2
    j           .Llast_bytes
1:  .if LOOK_UPS_HOLD_THE_PORT
    clock_fsm   \lo, \hi, \r1, \r2, \r3
    clock_lfsr  \lo, \hi
    bytes
    vle8.v      TEXT, (IN)
    permute     \r1, \r2, \r3
    vxor.vv     Z, Z, TEXT
    addi        IN, IN, 16
    addi        BYTES, BYTES, -16
    .else
    vle8.v      TEXT, (IN)
    clock_fsm   \lo, \hi, \r1, \r2, \r3, TEXT
    addi        IN, IN, 16
    addi        BYTES, BYTES, -16
    clock_lfsr  \lo, \hi
    bytes
    permute     \r1, \r2, \r3
    .endif
    vse8.v      Z, (OUT)
    end_step    \r1, \r2, \r3
    take_t1     \lo
    addi        OUT, OUT, 16
.endm

// Two steps from the names \r1, \r2 and \r3.
.macro keystream_pair r1, r2, r3
    keystream_step LO, HI, \r1, \r2, \r3
    keystream_step HI, LO, \r3, \r1, \r2
    bnez        BYTES, 2f
    move_state  vse16.v, vse8.v, \r2, \r3, \r1
    ret
2:
.endm

// Indices of the cells \tap on from each of an LFSR's eight, in the group that starts at cell \from.
.macro tapped lfsr, tap, from
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .if (\i + \tap) / 8 * 8 == \from
    .half 8 * \lfsr + (\i + \tap) % 8
    .else
    .half 0xFFFF
    .endif
    .endr
.endm

.macro define_functions
// void snowv_wide_start(snow_state *state, const uint8_t key[32], const uint8_t iv[16],
//     const uint16_t b_low[8]);
FUNCTION snowv_wide_start
    load_constants
    vle8.v      LO, (a2)
    vle8.v      v18, (a3)
    .irp r, FSM_0
    vmv.v.i     \r, 0
    .endr
    li          t0, 32
    vsetvli     zero, t0, e8, m2, ta, ma
    vle8.v      HI, (a1)
    vslideup.vi LO, v18, 16
    bytes
    begin_aes   v25, v26
    take_t1     HI

    li          t1, 3
1:  initial_step LO, HI, FSM_0
    initial_step HI, LO, FSM_1
    initial_step LO, HI, FSM_2
    addi        t1, t1, -1
    bnez        t1, 2f
    add_key     v25, 0
    begin_aes   v25, v26
2:  initial_step HI, LO, FSM_0
    beqz        t1, 3f
    initial_step LO, HI, FSM_1
    initial_step HI, LO, FSM_2
    j           1b
3:  add_key     v27, 16
    move_state  vse16.v, vse8.v, FSM_1
    ret
END snowv_wide_start

// void snowv_wide_xor(snow_state *state, const uint8_t *in, uint8_t *out, size_t bytes);
FUNCTION snowv_wide_xor
    load_constants
    move_state  vle16.v, vle8.v, FSM_0
    begin_aes   v25, v26
    li          BLOCK_BYTES, 16
    take_t1     HI
3:  keystream_pair FSM_0
    keystream_pair FSM_2
    keystream_pair FSM_1
    j           3b

.Llast_bytes:
    vsetvli     zero, BYTES, e8, m1, ta, ma
    vle8.v      TEXT, (IN)
    vxor.vv     TEXT, TEXT, Z
    vse8.v      TEXT, (OUT)
    ret
END snowv_wide_xor

    .section .rodata
    .balign 32
.Lconstants:
    .fill 8, 2, SNOWV_MODULUS_A & 0xFFFF
    .fill 8, 2, SNOWV_MODULUS_B & 0xFFFF
    .fill 8, 2, SNOWV_MODULUS_A >> 1
    .fill 8, 2, SNOWV_MODULUS_B >> 1
    .irp from, 0, 8
    tapped 0, SNOWV_TAP_A, \from
    tapped 1, SNOWV_TAP_B, \from
    .endr
    tapped 1, 0, 0
    tapped 0, 0, 0
    sigma_indices
.endm
