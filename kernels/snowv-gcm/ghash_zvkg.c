// GHASH on Zvkg, up to eight blocks at a time. Needs V, Zvkg and Zvkned, at any VLEN.
//
// With n element groups, each runs Horner's rule on every n-th block with H^n. That shrinks the
// message to n blocks with the same hash, and halving n shrinks it to one.
#include <riscv_vector.h>

#include "ghash.h"

typedef vuint32m4_t groups;

enum { WORDS = 4, WIDE_FROM = 12 };  // words in a group; the break-even, in blocks

INLINE groups load_blocks(const void* bytes, size_t n) {
  return __riscv_vreinterpret_u32m4(__riscv_vle8_v_u8m4(bytes, 16 * n));
}

// The message still to hash is the n blocks of y ^ x, followed by `count` blocks at `next`.
// This takes in all that it can, n at a time.
INLINE void take_blocks(groups* y, groups* x, groups key, size_t n, const uint8_t** next,
                        size_t* count) {
  for (; *count >= n; *count -= n, *next += 16 * n) {
    *y = __riscv_vghsh(*y, key, *x, WORDS * n);
    *x = load_blocks(*next, n);
  }
}

// Goes from 2n blocks in y ^ x to n.
INLINE void halve(groups* y, groups* x, groups key, size_t n) {
  const groups pending = __riscv_vxor(*y, *x, WORDS * n * 2);
  *x = __riscv_vslidedown(pending, WORDS * n, WORDS * n);
  *y = __riscv_vgmul(pending, key, WORDS * n);
}

// Returns the sum after `count` more blocks, of which there is at least one.
INLINE groups absorb(groups sum, groups h, const uint8_t* next, size_t count) {
  groups x;
  if (count < WIDE_FROM) {
    x = load_blocks(next, 1);
    next += 16, count--;
  } else {
    const size_t n = __riscv_vsetvlmax_e32m4() / WORDS >= 8 ? 8 : 4, vl = WORDS * n;
    const groups zeros = __riscv_vmv_v_x_u32m4(0, vl);
    const groups h1 = __riscv_vaesz(zeros, __riscv_vget_u32m1(h, 0), vl);  // H in every group
    const groups h2 = __riscv_vgmul(h1, h1, vl), h4 = __riscv_vgmul(h2, h2, vl);
    sum = __riscv_vmv_v_tu(zeros, sum, WORDS);
    x = load_blocks(next, n);
    next += 16 * n, count -= n;
    if (n == 8) {
      take_blocks(&sum, &x, __riscv_vgmul(h4, h4, vl), 8, &next, &count);
      halve(&sum, &x, h4, 4);
    }
    take_blocks(&sum, &x, h4, 4, &next, &count);
    halve(&sum, &x, h2, 2);
    take_blocks(&sum, &x, h2, 2, &next, &count);
    halve(&sum, &x, h, 1);
  }
  take_blocks(&sum, &x, h, 1, &next, &count);
  return __riscv_vghsh(sum, h, x, WORDS);
}

ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]) {
  const groups h = load_blocks(key, 1);
  groups sum = __riscv_vmv_v_x_u32m4(0, WORDS);
  for (int i = 0; i < GHASH_SPANS; i++) {
    if (spans[i].blocks) sum = absorb(sum, h, spans[i].bytes, spans[i].blocks);
  }
  ghash_block digest;
  __riscv_vse8((uint8_t*)&digest, __riscv_vreinterpret_u8m4(sum), sizeof digest);
  return digest;
}
