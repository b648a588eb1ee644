// Seals SNOW-V-GCM in one pass, with intrinsics. Needs V, Zvkg and Xsnowv, at any VLEN.
//
// As in zvkg.inc, `sums` holds what is still to be added to the next two blocks.
#include "gcm.h"
#include "snowv/snow-c/stream.h"

enum { BLOCK = GROUP / 2 };

#define HASH_CHUNK(text) (sums = __riscv_vghsh(sums, h2, text, GROUP))

INLINE vuint32m2_t first_sums(vuint32m2_t h, const uint8_t* aad, size_t aad_bytes) {
  if (aad_bytes == 0) return __riscv_vmv_v_x_u32m2(0, GROUP);
  ghash_block key, tail;
  __riscv_vse32((uint32_t*)&key, h, BLOCK);
  const size_t tails = pad_tail(&tail, aad, aad_bytes);
  const ghash_span spans[GHASH_SPANS] = {{aad, aad_bytes / 16}, {(const uint8_t*)&tail, tails}};
  const ghash_block hash = ghash(&key, spans);
  return load_padded(&hash, sizeof hash);
}

void snow_snowv_gcm_seal(const uint8_t key[32], const uint8_t iv[16], const uint8_t* aad,
                         size_t aad_bytes, const uint8_t* in, uint8_t* out, size_t bytes,
                         uint8_t tag[16]) {
  const ghash_block lengths = {{swap64((uint64_t)aad_bytes * 8), swap64((uint64_t)bytes * 8)}};
  snow_state state;
  snowv_start(&state, key, iv, gcm_b_low());
  LOAD_STATE(m2, (uint32_t*)&state, kPartWords, GROUP);
  vuint32m2_t secrets = __riscv_vmv_v_x_u32m2(0, GROUP);
  ENCRYPT_CHUNK(secrets, GROUP);
  const vuint32m2_t h = __riscv_vslideup(secrets, secrets, BLOCK, GROUP);
  const vuint32m2_t h2 = __riscv_vgmul(h, h, GROUP);
  vuint32m2_t sums = first_sums(h, aad, aad_bytes);

  ENCRYPT_ALIGNED(HASH_CHUNK, 1)
  for (size_t part; bytes > 0; in += part, out += part, bytes -= part) {
    part = smaller(bytes, CHUNK_BYTES);
    vuint32m2_t text = load_bytes(in, part);
    ENCRYPT_CHUNK(text, GROUP);
    __riscv_vse8(out, __riscv_vreinterpret_u8m2(text), part);
    if (bytes > CHUNK_BYTES) {
      HASH_CHUNK(text);
    } else if (bytes > 16) {
      sums = __riscv_vghsh(sums, __riscv_vslideup(h2, h, BLOCK, GROUP), load_padded(out, bytes),
                           GROUP);
    } else {
      sums = __riscv_vghsh_tu(sums, h, load_padded(out, bytes), BLOCK);
    }
  }

  const vuint32m2_t last = __riscv_vxor(load_bytes(&lengths, sizeof lengths),
                                        __riscv_vslidedown(sums, BLOCK, BLOCK), BLOCK);
  const vuint32m2_t mask = __riscv_vslidedown(secrets, BLOCK, BLOCK);
  __riscv_vse8(
      tag,
      __riscv_vreinterpret_u8m2(__riscv_vxor(__riscv_vghsh(sums, h, last, BLOCK), mask, BLOCK)),
      16);
}
