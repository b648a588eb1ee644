// 128-EEA3 in software.
#include "software/zuc.h"

enum { CHUNK_BYTES = 512 };

// The clocks encrypt only in place, so other text goes through a buffer.
static void encrypt_blocks(zuc* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  if (word_aligned(out)) {
    if (in != out) copy_bytes(out, in, bytes);
    zuc_blocks(state, out, bytes);
    return;
  }
  uint64_t keystream[CHUNK_BYTES / 8];
  for (size_t done = 0; done < bytes; done += CHUNK_BYTES) {
    const size_t chunk = smaller(bytes - done, CHUNK_BYTES);
    for (size_t i = 0; i < chunk / 8; i++) keystream[i] = 0;
    zuc_blocks(state, (uint8_t*)keystream, chunk);
    xor_bytes(out + done, in + done, keystream, chunk);
  }
}

static void encrypt_tail(zuc* state, const uint8_t* in, uint8_t* out, size_t bytes) {
  uint32_t words[ZUC_BLOCK_BYTES / 4];
  uint64_t keystream[ZUC_BLOCK_BYTES / 8] = {0};
  const size_t count = (bytes + 3) / 4;
  words[(count - 1) | 1] = 0;  // an odd word's partner
  zuc_last_words(state, words, count);
  for (size_t i = 0; 8 * i < bytes; i++) {
    keystream[i] = swap64((uint64_t)words[2 * i] << 32 | words[2 * i + 1]);
  }
  xor_bytes(out, in, keystream, bytes);
}

void zuc_eea3(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
              const uint8_t* in, uint8_t* out, size_t bits) {
  const uint64_t iv = (uint64_t)count << 32 | bearer << 27 | (direction & 1) << 26;
  const size_t bytes = (bits + 7) / 8, tail = bytes % ZUC_BLOCK_BYTES, whole = bytes - tail;
  zuc state;
  zuc_start(&state, key, iv, iv);
  if (whole) encrypt_blocks(&state, in, out, whole);
  if (tail) encrypt_tail(&state, in + whole, out + whole, tail);
  if (bits % 8) out[bytes - 1] &= 0xFF00 >> bits % 8;
}
