// SNOW-V on Xsnowv: three instructions for each 16 bytes. Needs V and Xsnowv, at any VLEN.
//
// Every operand is one 256-bit element group, at LMUL 2 so that it fits VLEN 128.
#include "common/function.inc"
#include "snow_step.inc"

#define STATE       a0
#define FSM         v2      // R1 R2
#define OLD         v4      // the same, one step earlier
#define LO          v6      // a0..a7  b0..b7
#define HI          v8      // a8..a15 b8..b15
#define TEXT0       v10
#define TEXT1       v12
#define GROUP_BYTES t6

.macro move_state op
    addi        t0, STATE, 32
    addi        t1, STATE, 64
    addi        t2, STATE, 96
    \op         LO, (STATE)
    \op         HI, (t0)
    \op         OLD, (t1)
    \op         FSM, (t2)
.endm

#define KEY_LOW     v10     // the key's halves, each padded with zeros
#define KEY_HIGH    v12

// void snowv_start(snow_state *state, const uint8_t key[32], const uint8_t iv[16],
//                  const uint16_t b_low[8]);
FUNCTION snowv_start
    li          GROUP_BYTES, 32
    li          t0, OLD_FSM_BYTE
    vsetvli     zero, GROUP_BYTES, e8, m2, ta, ma
    vle8.v      HI, (a1)
    vmv.v.i     KEY_LOW, 0
    vmv.v.i     KEY_HIGH, 0
    vmv.v.i     FSM, 0
    vmv.v.x     OLD, t0
    vsetivli    zero, 16, e8, m2, tu, ma
    vle8.v      v14, (a3)
    vle8.v      LO, (a2)
    vle8.v      KEY_LOW, (a1)
    addi        a1, a1, 16
    vle8.v      KEY_HIGH, (a1)
    vsetivli    zero, 8, e32, m2, ta, ma
    vslideup.vi LO, v14, 4
    initialise  FSM, OLD, LO, HI, KEY_LOW, KEY_HIGH
    move_state  vse32.v
    ret
END snowv_start

#define IN          a1
#define OUT         a2
#define BYTES       a3

.macro encrypt text
    step        \text, 0, FSM, OLD, LO, HI
    step        \text, 1, OLD, FSM, HI, LO
.endm

// Encrypts \text. In the spare issue slots, stores \other and loads it with the next 32 bytes.
.macro encrypt_and_refill text, other
    step        \text, 0, FSM, OLD, LO, HI
    vse32.v     \other, (OUT)
    update_fsm  OLD, FSM, HI, LO
    vle32.v     \other, (IN)
    snow.vsvlfsr.vv HI, HI, LO, SNOWV_VARIANT
    addi        OUT, OUT, 32
    snow.vsvxor.vv  \text, OLD, LO, 1, SNOWV_VARIANT
    addi        IN, IN, 32
.endm

// void snow_snowv_xor(snow_state *state, const uint8_t *in, uint8_t *out, size_t bytes);
FUNCTION snow_snowv_xor
    vsetivli    zero, 8, e32, m2, ta, ma
    move_state  vle32.v
    li          GROUP_BYTES, 32
    or          t0, IN, OUT
    andi        t0, t0, 3
    sltiu       t1, BYTES, 64
    or          t0, t0, t1
    bnez        t0, .Lany_bytes

    // Aligned words need no change of SEW. This takes 64 bytes a turn, loading one group ahead.
    andi        t0, BYTES, -64
    sub         BYTES, BYTES, t0
    add         t0, t0, IN
    vle32.v     TEXT0, (IN)
    addi        IN, IN, 32
    vle32.v     TEXT1, (IN)
    addi        IN, IN, 32
    encrypt     TEXT0
    beq         IN, t0, 2f
1:  encrypt_and_refill TEXT1, TEXT0
    encrypt_and_refill TEXT0, TEXT1
    bne         IN, t0, 1b
2:  encrypt     TEXT1
    vse32.v     TEXT0, (OUT)
    addi        OUT, OUT, 32
    vse32.v     TEXT1, (OUT)
    addi        OUT, OUT, 32

.Lany_bytes:
    beqz        BYTES, 3f
1:  mv          t0, GROUP_BYTES
    bgeu        BYTES, GROUP_BYTES, 2f
    mv          t0, BYTES
2:  vsetvli     zero, t0, e8, m2, ta, ma
    vle8.v      TEXT0, (IN)
    vsetivli    zero, 8, e32, m2, ta, ma
    add         IN, IN, t0
    sub         BYTES, BYTES, t0
    encrypt     TEXT0
    vsetvli     zero, t0, e8, m2, ta, ma
    vse8.v      TEXT0, (OUT)
    add         OUT, OUT, t0
    bnez        BYTES, 1b
    vsetivli    zero, 8, e32, m2, ta, ma
3:  move_state  vse32.v
    ret
END snow_snowv_xor
