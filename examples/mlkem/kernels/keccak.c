// Keccak-f[1600] with Zbb's rotations and AND-NOT, and with its lanes in variables.
#include "common/bytes.h"
#include "kem_constants.h"

static const uint64_t round_constants[24] = {ROUND_CONSTANTS};

INLINE uint64_t rotated(uint64_t lane, int by) { return lane << by | lane >> (-by & 63); }

INLINE void keccak_round(const uint64_t* in, uint64_t* out, uint64_t constant) {
  const int rotations[25] = {ROTATIONS};
  uint64_t parity[5] = {0}, theta[5];
  UNROLLED for (int i = 0; i < 25; i++) parity[i % 5] ^= in[i];
  UNROLLED for (int x = 0; x < 5; x++) theta[x] =
      parity[(x + 4) % 5] ^ rotated(parity[(x + 1) % 5], 1);
  UNROLLED for (int y = 0; y < 5; y++) {
    uint64_t row[5];
    UNROLLED for (int x = 0; x < 5; x++) {
      const int from = (x + 3 * y) % 5 + 5 * x;
      row[x] = rotated(in[from] ^ theta[from % 5], rotations[from]);
    }
    UNROLLED for (int x = 0; x < 5; x++) out[x + 5 * y] =
        row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
  }
  out[0] ^= constant;
}

void keccak_f1600(uint64_t state[25]) {
  uint64_t even[25], odd[25];
  UNROLLED for (int i = 0; i < 25; i++) even[i] = state[i];
  for (int round = 0; round < 24; round += 2) {
    keccak_round(even, odd, round_constants[round]);
    keccak_round(odd, even, round_constants[round + 1]);
  }
  UNROLLED for (int i = 0; i < 25; i++) state[i] = even[i];
}
