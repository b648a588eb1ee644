// GHASH on the paper's 16x16 carry-less multiply.
//
// Blocks are read as big-endian integers, which reverses GCM's bit order. GHASH's product is then
// a * b * x^-127 modulo the reversed modulus. The routine gives a * b * x^-128, so the key is
// multiplied by x first.
#define LIMBS 8
#define MULTIPLY_LANES ghash_multiply_lanes
#include "common/lane_hash.h"
#include "field.h"
#include "ghash.h"

ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]) {
  const uint64_t high = swap64(key->word[0]), low = swap64(key->word[1]);
  const uint64_t overflow = concealed((uint64_t)((int64_t)high >> 63));
  element h, sum;
  set_limbs(h.limb, low << 1 ^ (overflow & 1));
  set_limbs(h.limb + 4,
            (high << 1 | low >> 63) ^ (overflow & (uint64_t)GHASH_REVERSED_TOP_LIMB << 48));
  UNROLLED for (int j = 0; j < LIMBS; j++) sum.limb[j] = 0;

  hash_key expanded;
  expand_key(&expanded, h, ghash_count_blocks(spans));
  for (int i = 0; i < GHASH_SPANS; i++) {
    if (spans[i].blocks) absorb(&sum, &expanded, spans[i].bytes, spans[i].blocks);
  }
  return (ghash_block){{swap64(join_limbs(sum.limb + 4)), swap64(join_limbs(sum.limb))}};
}
