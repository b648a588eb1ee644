// SNOW-V on Xsnowv, with intrinsics. Needs V and Xsnowv, at any VLEN.
//
// Every operand is one 256-bit element group, at LMUL 2 so that it fits VLEN 128.
#include "common/groups.h"
#include "snow_step.h"

static const size_t kPartWords = GROUP;

#define EACH_PIECE(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)
enum { TURN_BYTES = 8 * PIECE_BYTES };

INLINE vuint32m2_t load_bytes(const void* bytes, size_t count) {
  return __riscv_vreinterpret_u32m2(__riscv_vle8_v_u8m2(bytes, count));
}

INLINE vuint32m2_t padded_block(const uint8_t block[16]) {
  const vuint8m2_t zeros = __riscv_vmv_v_x_u8m2(0, PIECE_BYTES);
  return __riscv_vreinterpret_u32m2(__riscv_vle8_tu(zeros, block, 16));
}

void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]) {
  const vuint32m2_t key_low = padded_block(key), key_high = padded_block(key + 16);
  vuint32m2_t lo = __riscv_vslideup(load_bytes(iv, 16), load_bytes(b_low, 16), 4, GROUP);
  vuint32m2_t hi = load_bytes(key, 32);
  vuint32m2_t old = __riscv_vmv_v_x_u32m2(OLD_FSM_BYTE * 0x01010101U, GROUP);
  vuint32m2_t fsm = __riscv_vmv_v_x_u32m2(0, GROUP);
  INITIALISE(key_low, key_high, GROUP)
  STORE_STATE((uint32_t*)state, kPartWords, GROUP);
}

void snow_snowv_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  LOAD_STATE(m2, (uint32_t*)state, kPartWords, GROUP);

  // Aligned words need no change of SEW. The loads come first, since `out` may be `in`.
  if (((uintptr_t)in | (uintptr_t)out) % 4 == 0) {
    for (; bytes >= TURN_BYTES; in += TURN_BYTES, out += TURN_BYTES, bytes -= TURN_BYTES) {
#define LOAD(i) \
  vuint32m2_t text##i = __riscv_vle32_v_u32m2((const uint32_t*)in + (i) * kPartWords, GROUP);
#define ENCRYPT(i) ENCRYPT_PIECE(text##i, GROUP);
#define STORE(i) __riscv_vse32((uint32_t*)out + (i) * kPartWords, text##i, GROUP);
      EACH_PIECE(LOAD) EACH_PIECE(ENCRYPT) EACH_PIECE(STORE)
    }
  }
  for (size_t part; bytes > 0; in += part, out += part, bytes -= part) {
    part = smaller(bytes, PIECE_BYTES);
    vuint32m2_t text = load_bytes(in, part);
    ENCRYPT_PIECE(text, GROUP);
    __riscv_vse8(out, __riscv_vreinterpret_u8m2(text), part);
  }
  STORE_STATE((uint32_t*)state, kPartWords, GROUP);
}
