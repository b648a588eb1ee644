// 128-EIA3 in software.
//
// The keystream is new at every bit, so no table of it would be used twice. Instead each digit of
// the message chooses a bucket, which gathers the keystream from that digit on. The buckets are
// multiplied by their digits once, at the end. Digits are bytes in a long message, and otherwise
// nibbles.
#include "software/zuc.h"

enum { LONG_BYTES = 128 };  // from here on, 256 buckets repay clearing and summing them

typedef struct {
  uint64_t high[16], low[16];
} nibble_buckets;

NOINLINE void hash_blocks(zuc* state, nibble_buckets* restrict nibbles, const uint8_t* message,
                          size_t bytes) {
  UNROLLED for (int i = 0; i < 256; i++) state->buckets[i] = 0;
  zuc_blocks(state, message, bytes);
  uint64_t columns[16] = {0};
  for (int row = 0; row < 16; row++) {
    uint64_t sum = 0;
    UNROLLED for (int column = 0; column < 16; column++) {
      sum ^= state->buckets[16 * row + column];
      columns[column] ^= state->buckets[16 * row + column];
    }
    nibbles->high[row] = sum;
  }
  UNROLLED for (int column = 0; column < 16; column++) nibbles->low[column] = columns[column];
}

INLINE void hash_byte(nibble_buckets* nibbles, size_t byte, uint64_t window) {
  const uint64_t high = nibbles->high[byte >> 4], low = nibbles->low[byte & 15];
  nibbles->high[byte >> 4] = high ^ window;
  nibbles->low[byte & 15] = low ^ window;
}

INLINE uint64_t window_at(const uint32_t* words, size_t byte) {
  return ((uint64_t)words[byte / 4] << 32 | words[byte / 4 + 1]) << 8 * (byte % 4);
}

static void hash_bytes(nibble_buckets* restrict nibbles, const uint32_t* words,
                       const uint8_t* message, size_t bytes) {
  for (; bytes >= 4; bytes -= 4, message += 4, words++) {
    UNROLLED for (int i = 0; i < 4; i++) hash_byte(nibbles, message[i], window_at(words, i));
  }
  for (size_t i = 0; i < bytes; i++) hash_byte(nibbles, message[i], window_at(words, i));
}

// Each pass takes the buckets whose digit has its top bit set, and folds them onto the others.
INLINE uint64_t times_digits(const uint64_t buckets[16]) {
  uint64_t folded[16], product = 0;
  UNROLLED for (int i = 0; i < 16; i++) folded[i] = buckets[i];
  UNROLLED for (int bit = 0; bit < 4; bit++) {
    const int half = 8 >> bit;
    uint64_t sum = 0;
    UNROLLED for (int i = 0; i < half; i++) sum ^= folded[half + i], folded[i] ^= folded[half + i];
    product ^= sum << bit;
  }
  return product;
}

void zuc_eia3(const uint8_t key[16], uint32_t count, uint32_t bearer, uint32_t direction,
              const uint8_t* in, size_t bits, uint8_t mac[4]) {
  zuc state;
  nibble_buckets nibbles;
  zuc_start_eia3(&state, key, count, bearer, direction);
  if (bits / 8 >= LONG_BYTES) {
    const size_t whole = bits / 8 / ZUC_BLOCK_BYTES * ZUC_BLOCK_BYTES;
    hash_blocks(&state, &nibbles, in, whole);
    in += whole, bits -= 8 * whole;
  } else {
    UNROLLED for (int i = 0; i < 16; i++) nibbles.high[i] = nibbles.low[i] = 0;
  }

  uint32_t words[LONG_BYTES / 4 + 2];
  const size_t bytes = bits / 8, last_word = (bits + 31) / 32 + 1;
  words[0] = (uint32_t)(state.window >> 32);
  zuc_last_words(&state, words + 1, last_word);
  hash_bytes(&nibbles, words, in, bytes);
  hash_byte(&nibbles, zuc_final_byte(in, bits), window_at(words, bytes));
  const uint64_t sum = times_digits(nibbles.high) ^ times_digits(nibbles.low) << 4;
  store_be32(mac, (uint32_t)(sum >> 32) ^ words[last_word]);
}
