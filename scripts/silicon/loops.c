// Prints the cycles of one steady iteration of each loop that loops.py has written.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct trial {
  uint64_t (*loop)(uint64_t iterations, uint64_t vl, uint64_t vtype, uint8_t* base, uint64_t bytes);
  uint64_t vl, vtype, element_bytes, offset;
};

extern const struct trial trials[];

static _Alignas(4096) uint8_t memory[1 << 15];

static uint64_t cycles(const struct trial* trial, uint64_t iterations) {
  uint8_t* const base = memory + sizeof memory / 4 + trial->offset;
  return trial->loop(iterations, trial->vl, trial->vtype, base, trial->element_bytes);
}

int main(void) {
  for (const struct trial* trial = trials; trial->loop; ++trial) {
    __asm__ volatile("vsetvli t0, zero, e8, m1, ta, ma; vmv.v.x v0, %0" ::"r"(0x5B) : "t0");
    cycles(trial, 3);  // warms the caches and the predictor
    const uint64_t fewer = cycles(trial, 2);
    printf("%lu\n", cycles(trial, 3) - fewer);
  }
  return 0;
}
