// SHAKE128 of a seed and a place in the matrix, as SampleNTT squeezes it.
#include "common/bytes.h"

enum { kLanes = 25, kRateLanes = 21, kBlocks = 3 };

void keccak_f1600(uint64_t state[kLanes]);

void xof(const uint64_t seed[4], uint16_t place, uint64_t* stream) {
  uint64_t state[kLanes];
  UNROLLED for (int i = 0; i < kLanes; i++) state[i] = i < 4 ? seed[i] : 0;
  state[4] = place | 0x1F << 16;  // SHAKE's suffix, and the padding
  state[kRateLanes - 1] = (uint64_t)1 << 63;
  for (int block = 0; block < kBlocks; block++) {
    keccak_f1600(state);
    UNROLLED for (int i = 0; i < kRateLanes; i++)* stream++ = state[i];
  }
}
