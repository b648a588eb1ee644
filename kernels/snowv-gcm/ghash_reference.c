// GHASH as NIST SP 800-38D defines it, a bit at a time.
#include "field.h"
#include "ghash.h"

// x = x * y. Element 0 holds the first eight bytes, big-endian.
NOINLINE void multiply(uint64_t x[2], const uint64_t y[2]) {
  uint64_t z[2] = {0, 0}, v[2] = {y[0], y[1]};
  for (int i = 0; i < 128; i++) {
    if (x[i / 64] >> (63 - i % 64) & 1) z[0] ^= v[0], z[1] ^= v[1];
    const bool overflows = v[1] & 1;
    v[1] = v[1] >> 1 | v[0] << 63;
    v[0] >>= 1;
    if (overflows) v[0] ^= (uint64_t)GHASH_REDUCTION << 56;
  }
  x[0] = z[0], x[1] = z[1];
}

ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]) {
  const uint64_t h[2] = {swap64(key->word[0]), swap64(key->word[1])};
  uint64_t sum[2] = {0, 0};
  for (const ghash_span* span = spans; span != spans + GHASH_SPANS; span++) {
    for (size_t i = 0; i < span->blocks; i++) {
      sum[0] ^= ghash_half(span->bytes + 16 * i, 0);
      sum[1] ^= ghash_half(span->bytes + 16 * i, 1);
      multiply(sum, h);
    }
  }
  return (ghash_block){{swap64(sum[0]), swap64(sum[1])}};
}
