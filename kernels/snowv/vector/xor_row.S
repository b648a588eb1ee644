// Applies a row of keystream to a text. Needs V.
#include "common/function.inc"
#include "snowv/variant.h"

#define ROW         a0
#define IN          a1
#define OUT         a2
#define BYTES       a3
#define CHUNK       t0
#define TWO_CHUNKS  t1

// void snowv_xor_row(const uint8_t *row, const uint8_t *in, uint8_t *out, size_t bytes);
//
// Two chunks at a time keep the memory port busy while each is XORed.
FUNCTION snowv_xor_row
    vsetvli     CHUNK, zero, e8, m4, ta, ma
    slli        TWO_CHUNKS, CHUNK, 1
    bltu        BYTES, TWO_CHUNKS, 2f
1:  vle8.v      v8, (IN)
    add         IN, IN, CHUNK
    vle8.v      v12, (ROW)
    add         ROW, ROW, CHUNK
    vle8.v      v16, (IN)
    add         IN, IN, CHUNK
    vle8.v      v20, (ROW)
    add         ROW, ROW, CHUNK
    vxor.vv     v8, v8, v12
    sub         BYTES, BYTES, TWO_CHUNKS
    vse8.v      v8, (OUT)
    add         OUT, OUT, CHUNK
    vxor.vv     v16, v16, v20
    vse8.v      v16, (OUT)
    add         OUT, OUT, CHUNK
    bgeu        BYTES, TWO_CHUNKS, 1b
    beqz        BYTES, 3f
2:  vsetvli     CHUNK, BYTES, e8, m4, ta, ma
    vle8.v      v8, (IN)
    add         IN, IN, CHUNK
    vle8.v      v12, (ROW)
    add         ROW, ROW, CHUNK
    sub         BYTES, BYTES, CHUNK
    vxor.vv     v8, v8, v12
    vse8.v      v8, (OUT)
    add         OUT, OUT, CHUNK
    bnez        BYTES, 2b
3:  ret
END snowv_xor_row
