// The clocks of stream.c, a vector at a time.
#include "common/function.inc"

#define IN      a0
#define OUT     a1
#define BYTES   a2
#define CHUNK   a3

// void initialise(void);
FUNCTION initialise
    li          a0, 32
1:  vsetvli     t0, a0, e32, m4, ta, ma
    sub         a0, a0, t0
    state.vclock.v v8, v16, 1
    bnez        a0, 1b
    vsetivli    zero, 1, e32, mf2, ta, ma
    state.vclock.v v12, v16, 0
    ret
END initialise

// Loads the next chunk while the unit works on this one, and stores the one before.
.macro turn this, next, done, before
    state.vclock.v \done, \this, 0
    vs2r.v      \before, (OUT)
    add         OUT, OUT, CHUNK
    sub         BYTES, BYTES, CHUNK
    bltu        BYTES, CHUNK, .Lstore_\done
    vl2re8.v    \next, (IN)
    add         IN, IN, CHUNK
.endm

// void apply_keystream(const uint8_t *in, uint8_t *out, size_t bytes);
FUNCTION apply_keystream
    csrr        CHUNK, vlenb
    slli        CHUNK, CHUNK, 1
    bltu        BYTES, CHUNK, .Lrest
    vsetvli     t0, zero, e32, m2, ta, ma
    vl2re8.v    v8, (IN)
    add         IN, IN, CHUNK
    sub         BYTES, BYTES, CHUNK
    state.vclock.v v16, v8, 0
    bltu        BYTES, CHUNK, .Lstore_v16
    vl2re8.v    v10, (IN)
    add         IN, IN, CHUNK
1:  turn        v10, v8, v18, v16
    turn        v8, v10, v16, v18
    j           1b
.irp last, v16, v18
.Lstore_\last:
    vs2r.v      \last, (OUT)
    add         OUT, OUT, CHUNK
    j           .Lrest
.endr

2:  vsetvli     t0, zero, e8, m1, ta, ma
    minu        t0, t0, BYTES
    vsetvli     zero, t0, e8, m1, ta, ma
    vle8.v      v8, (IN)
    addi        t1, t0, 3
    srli        t1, t1, 2
    vsetvli     zero, t1, e32, m1, ta, ma
    state.vclock.v v12, v8, 0
    vsetvli     zero, t0, e8, m1, ta, ma
    add         IN, IN, t0
    sub         BYTES, BYTES, t0
    vse8.v      v12, (OUT)
    add         OUT, OUT, t0
.Lrest:
    bnez        BYTES, 2b
    ret
END apply_keystream
