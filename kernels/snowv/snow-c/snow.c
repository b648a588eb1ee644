// SNOW-V on Xsnowv, with intrinsics. Needs V and Xsnowv, at any VLEN.
#include "stream.h"

void snowv_start(snow_state* state, const uint8_t key[32], const uint8_t iv[16],
                 const uint16_t b_low[8]) {
  const vuint32m2_t key_low = load_padded(key, 16), key_high = load_padded(key + 16, 16);
  vuint32m2_t lo = __riscv_vslideup(load_bytes(iv, 16), load_bytes(b_low, 16), 4, GROUP);
  vuint32m2_t hi = load_bytes(key, 32);
  vuint32m2_t old = __riscv_vmv_v_x_u32m2(OLD_FSM_BYTE * 0x01010101U, GROUP);
  vuint32m2_t fsm = __riscv_vmv_v_x_u32m2(0, GROUP);
  INITIALISE(key_low, key_high, GROUP)
  STORE_STATE((uint32_t*)state, kPartWords, GROUP);
}

void snow_snowv_xor(snow_state* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  LOAD_STATE(m2, (uint32_t*)state, kPartWords, GROUP);
  ENCRYPT_ALIGNED((void), 0)
  for (size_t part; bytes > 0; in += part, out += part, bytes -= part) {
    part = smaller(bytes, CHUNK_BYTES);
    vuint32m2_t text = load_bytes(in, part);
    ENCRYPT_CHUNK(text, GROUP);
    __riscv_vse8(out, __riscv_vreinterpret_u8m2(text), part);
  }
  STORE_STATE((uint32_t*)state, kPartWords, GROUP);
}
