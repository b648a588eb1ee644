// SNOW-V with each LFSR half in its own register. Needs V.
//
// The includer supplies the AES rounds as four macros, and then uses define_functions:
//
//     load_aes_constants   at SEW 8
//     begin_aes            when R1 or R2 has been set from outside; at SEW 32
//     permute              sets R1 from SUM, and starts both rounds; at SEW 8
//     end_step             sets R2 and R3, and returns to SEW 32
#include "common/function.inc"
#include "permutations.inc"
#include "variant.h"

// From VLEN 256 a block fits half a register, which a chip that charges by LMUL runs twice as fast.
#ifdef IN_HALF_REGISTERS
#define BLOCK_LMUL      mf2
#define START_FUNCTION  snowv_wide_start
#define XOR_FUNCTION    snowv_wide_xor
#else
#define BLOCK_LMUL      m1
#define START_FUNCTION  snowv_narrow_start
#define XOR_FUNCTION    snowv_narrow_xor
#endif

#define STATE       a0
#define R1          v1
#define R2          v2
#define R3          v3
#define A_EVEN      v4      // the LFSRs' halves swap roles at each step
#define A_ODD       v5
#define B_EVEN      v6
#define B_ODD       v7
#define Z           v8
#define SUM         v9
#define TEXT        v10
#define SIGMA       v11
#define SHIFT_ROWS  v12
#define MUL_A       t3
#define MUL_B       t4
#define DIV_A       t5
#define DIV_B       t6

.macro load_constants
    lla         t0, .Lpermutations
    vsetivli    zero, 16, e8, BLOCK_LMUL, ta, ma
    vle8.v      SIGMA, (t0)
    load_aes_constants
    li          MUL_A, SNOWV_MODULUS_A
    li          MUL_B, SNOWV_MODULUS_B
    srli        DIV_A, MUL_A, 1
    srli        DIV_B, MUL_B, 1
.endm

.macro move_state op
    mv          t0, STATE
    .irp register, R1, R2, R3, A_EVEN, A_ODD, B_EVEN, B_ODD
    \op         \register, (t0)
    addi        t0, t0, 16
    .endr
.endm

// Sets Z, and replaces the LFSRs' low halves with their next cells. Starts at SEW 32, ends at 8.
.macro begin_step a_low, a_high, b_low, b_high
    .if SNOWV_ADDER_BITS == 16
    vsetivli    zero, 8, e16, BLOCK_LMUL, ta, ma
    .endif
    vadd.vv     Z, R1, \b_high
    .if SNOWV_T2_CELL
    vxor.vv     SUM, R3, \a_high
    .else
    vxor.vv     SUM, R3, \a_low
    .endif
    vxor.vv     Z, Z, R2
    vadd.vv     SUM, SUM, R2

    // v16 to v20 hold the terms of the new a cells, and v24 to v28 those of the new b cells.
    .if SNOWV_ADDER_BITS != 16
    vsetivli    zero, 8, e16, BLOCK_LMUL, ta, ma
    .endif
    vsra.vi     v17, \a_low, 15
    vsra.vi     v25, \b_low, 15
    vslidedown.vi v18, \a_low, SNOWV_TAP_A
    vadd.vv     v20, \a_low, \a_low
    vadd.vv     v28, \b_low, \b_low
    vand.vx     v17, v17, MUL_A         // what multiplication by x adds
    vand.vx     v25, v25, MUL_B
    vslideup.vi v18, \a_high, 8 - SNOWV_TAP_A
    vxor.vv     v20, v20, \b_low
    vxor.vv     v28, v28, \a_low
    vxor.vv     v17, v17, v18
    .if SNOWV_DIVIDES
    vslidedown.vi v26, \b_low, SNOWV_TAP_B
    vand.vi     v16, \a_high, 1
    vand.vi     v24, \b_high, 1
    vslideup.vi v26, \b_high, 8 - SNOWV_TAP_B
    vmul.vx     v16, v16, DIV_A         // what division by x adds
    vmul.vx     v24, v24, DIV_B
    vsrl.vi     v19, \a_high, 1
    vsrl.vi     v27, \b_high, 1
    vxor.vv     v25, v25, v26
    vxor.vv     v20, v20, v19
    vxor.vv     v28, v28, v27
    vxor.vv     v17, v17, v16
    vxor.vv     v25, v25, v24
    .else
    vxor.vv     v25, v25, \b_high
    .endif
    vxor.vv     \a_low, v17, v20
    vxor.vv     \b_low, v25, v28
    vsetivli    zero, 16, e8, BLOCK_LMUL, ta, ma
.endm

.macro initial_step a_low, a_high, b_low, b_high
    begin_step  \a_low, \a_high, \b_low, \b_high
    permute
    vxor.vv     \a_low, \a_low, Z
    end_step
.endm

#define KEY_LOW     v13
#define KEY_HIGH    v14

#define IN          a1
#define OUT         a2
#define BYTES       a3
#define BLOCK_BYTES a4

.macro keystream_step a_low, a_high, b_low, b_high
    begin_step  \a_low, \a_high, \b_low, \b_high
    bltu        BYTES, BLOCK_BYTES, .Llast_bytes
    vle8.v      TEXT, (IN)
    addi        IN, IN, 16
    addi        BYTES, BYTES, -16
    permute
    vxor.vv     TEXT, TEXT, Z
    vse8.v      TEXT, (OUT)
    addi        OUT, OUT, 16
    end_step
.endm

.macro define_functions
// void START_FUNCTION(snow_state *state, const uint8_t key[32], const uint8_t iv[16],
//     const uint16_t b_low[8]);
FUNCTION START_FUNCTION
    load_constants
    vle8.v      KEY_LOW, (a1)
    addi        a1, a1, 16
    vle8.v      KEY_HIGH, (a1)
    vle8.v      A_EVEN, (a2)
    vle8.v      B_EVEN, (a3)
    vmv.v.i     R1, 0
    vmv.v.i     R2, 0
    vmv.v.i     R3, 0
    vmv.v.v     A_ODD, KEY_LOW
    vmv.v.v     B_ODD, KEY_HIGH

    vsetivli    zero, 4, e32, BLOCK_LMUL, ta, ma
    begin_aes
    li          t1, 8
1:  addi        t1, t1, -1
    initial_step A_EVEN, A_ODD, B_EVEN, B_ODD
    bnez        t1, 2f
    vxor.vv     R1, R1, KEY_LOW
    begin_aes
2:  initial_step A_ODD, A_EVEN, B_ODD, B_EVEN
    bnez        t1, 1b
    vxor.vv     R1, R1, KEY_HIGH

    move_state  vse32.v
    ret
END START_FUNCTION

// void XOR_FUNCTION(snow_state *state, const uint8_t *in, uint8_t *out, size_t bytes);
FUNCTION XOR_FUNCTION
    beqz        BYTES, 2f
    load_constants
    li          BLOCK_BYTES, 16
    vsetivli    zero, 4, e32, BLOCK_LMUL, ta, ma
    move_state  vle32.v
    begin_aes
1:  keystream_step A_EVEN, A_ODD, B_EVEN, B_ODD
    keystream_step A_ODD, A_EVEN, B_ODD, B_EVEN
    bnez        BYTES, 1b
    move_state  vse32.v
2:  ret

.Llast_bytes:
    vsetvli     zero, BYTES, e8, BLOCK_LMUL, ta, ma
    vle8.v      TEXT, (IN)
    vxor.vv     TEXT, TEXT, Z
    vse8.v      TEXT, (OUT)
    ret
END XOR_FUNCTION

    .section .rodata
    .balign 32
.Lpermutations:
    sigma_indices
.endm
