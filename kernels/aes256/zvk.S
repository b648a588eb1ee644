// AES-256 in counter mode, on ratified vector crypto. Needs V, Zbb, Zvbb and Zvkned, at any VLEN.
//
// The fifteen round keys stay in v1 to v15. Two groups of blocks alternate, so that neither waits
// for its last round.
#include "common/function.inc"

#define KEY      a0
#define IV       a1
#define IN       a2
#define OUT      a3
#define BYTES    a4
#define SECRETS  a5
#define SPAN     a6     // the bytes in one group of registers
#define WORDS    a7
#define BLOCKS   t0
#define PART     t1

#define COUNTERS v16    // each word's bytes reversed, so that the last can be added to
#define FIRST    v20
#define SECOND   v24
#define TEXT     v28

// Also leaves the IV's `iv_bytes` in TEXT, followed by zeros.
.macro EXPAND_KEY iv_bytes
    vsetivli    zero, 16, e8, m1, ta, ma
    vle8.v      v1, (KEY)
    addi        KEY, KEY, 16
    vle8.v      v2, (KEY)
    vmv.v.i     TEXT, 0
    vsetivli    zero, \iv_bytes, e8, m1, tu, ma
    vle8.v      TEXT, (IV)
    vsetivli    zero, 4, e32, m1, ta, ma
    vmv.v.v     v3, v1
    NEXT_KEYS   2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
.endm

// Key i is in register i + 1, and starts as a copy of the one two before it.
.macro NEXT_KEYS last, this, next, later:vararg
    .ifnb \next
    vmv.v.v     v\next, v\last
    .endif
    vaeskf2.vi  v\this, v\last, \last
    .ifnb \next
    NEXT_KEYS   \this, \next, \later
    .endif
.endm

// Leaves `words` of counter blocks in COUNTERS, starting `first` after the one in TEXT. v0 then
// selects each block's last word.
.macro COUNT_FROM first, words
    vsetvli     zero, \words, e8, m1, ta, ma
    li          PART, 0x88
    vmv.v.x     v0, PART
    vsetvli     zero, \words, e32, m4, ta, mu
    vmv.v.i     COUNTERS, 0
    vid.v       FIRST
    vaesz.vs    COUNTERS, TEXT
    vsrl.vi     FIRST, FIRST, 2
    vrev8.v     COUNTERS, COUNTERS
    .if \first
    vadd.vi     FIRST, FIRST, \first
    .endif
    vadd.vv     COUNTERS, COUNTERS, FIRST, v0.t
.endm

.macro XOR_KEYSTREAM first
    beqz        BYTES, 3f
    addi        WORDS, BYTES, 15
    srli        WORDS, WORDS, 4
    slli        WORDS, WORDS, 2
    csrr        PART, vlenb
    bleu        WORDS, PART, 0f
    mv          WORDS, PART                 // four registers have as many words as one has bytes
0:  slli        SPAN, WORDS, 2
    srli        BLOCKS, WORDS, 2
    COUNT_FROM  \first, WORDS
    slli        t2, SPAN, 1
    bltu        BYTES, t2, 2f

1:  vrev8.v     FIRST, COUNTERS
    vadd.vx     COUNTERS, COUNTERS, BLOCKS, v0.t
    vaesz.vs    FIRST, v1
    vrev8.v     SECOND, COUNTERS
    vadd.vx     COUNTERS, COUNTERS, BLOCKS, v0.t
    vaesz.vs    SECOND, v1
    vsetvli     zero, SPAN, e8, m4, ta, ma
    vle8.v      TEXT, (IN)
    add         IN, IN, SPAN
    vsetvli     zero, WORDS, e32, m4, ta, mu
    .irp key, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
    vaesem.vs   FIRST, v\key
    vaesem.vs   SECOND, v\key
    .endr
    vaesem.vs   FIRST, v14
    vaesef.vs   FIRST, v15
    vsetvli     zero, SPAN, e8, m4, ta, ma
    vxor.vv     FIRST, FIRST, TEXT
    vle8.v      TEXT, (IN)                  // while the second group finishes
    vsetvli     zero, WORDS, e32, m4, ta, mu
    vaesem.vs   SECOND, v14
    vsetvli     zero, SPAN, e8, m4, ta, ma
    vse8.v      FIRST, (OUT)
    add         OUT, OUT, SPAN
    vsetvli     zero, WORDS, e32, m4, ta, mu
    vaesef.vs   SECOND, v15
    add         IN, IN, SPAN
    sub         BYTES, BYTES, t2
    vsetvli     zero, SPAN, e8, m4, ta, ma
    vxor.vv     SECOND, SECOND, TEXT
    vse8.v      SECOND, (OUT)
    add         OUT, OUT, SPAN
    vsetvli     zero, WORDS, e32, m4, ta, mu
    bgeu        BYTES, t2, 1b
    beqz        BYTES, 3f

2:  minu        PART, BYTES, SPAN           // at most two more groups, one at a time
    addi        WORDS, PART, 15
    srli        WORDS, WORDS, 4
    slli        WORDS, WORDS, 2
    vsetvli     zero, PART, e8, m4, ta, ma
    vle8.v      TEXT, (IN)
    vsetvli     zero, WORDS, e32, m4, ta, mu
    vrev8.v     FIRST, COUNTERS
    vadd.vx     COUNTERS, COUNTERS, BLOCKS, v0.t
    ENCRYPT     FIRST
    vsetvli     zero, PART, e8, m4, ta, ma
    vxor.vv     FIRST, FIRST, TEXT
    add         IN, IN, PART
    sub         BYTES, BYTES, PART
    vse8.v      FIRST, (OUT)
    add         OUT, OUT, PART
    bnez        BYTES, 2b
3:
.endm

.macro ENCRYPT blocks
    vaesz.vs    \blocks, v1
    .irp key, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
    vaesem.vs   \blocks, v\key
    .endr
    vaesef.vs   \blocks, v15
.endm

// void snow_aes256_ctr(const uint8_t key[32], const uint8_t iv[16], const uint8_t* in,
//                      uint8_t* out, size_t bytes);
FUNCTION snow_aes256_ctr
    EXPAND_KEY      16
    XOR_KEYSTREAM   0
    ret
END snow_aes256_ctr

// void aes256_gcm_xor(const uint8_t key[32], const uint8_t iv[12], const uint8_t* in,
//                     uint8_t* out, size_t bytes, gcm_secrets* secrets);
FUNCTION aes256_gcm_xor
    EXPAND_KEY      12
    vsetivli        zero, 8, e32, m2, ta, ma    // a block of zeros, and the IV with a count of 1
    li              PART, 1 << 24
    vmv.v.i         SECOND, 0
    vslide1down.vx  FIRST, SECOND, PART
    vslideup.vi     SECOND, TEXT, 4
    vor.vv          SECOND, SECOND, FIRST
    ENCRYPT         SECOND
    vse32.v         SECOND, (SECRETS)
    XOR_KEYSTREAM   2
    ret
END aes256_gcm_xor
