// ZUC's clocks in software. They are built for EIA3 if ZUC_HASHES is defined, or else EEA3.
#pragma once

#include "common/bytes.h"
#include "software/layout.h"
#include "zuc_constants.h"

typedef struct {
  uint32_t cells[16];  // a ring, in which clock t replaces cell t % 16
  uint32_t r1, r2;
  uint64_t window;  // for EIA3: on top, the keystream word of the next message word
#if defined(ZUC_MULTIPLIES)
  uint64_t sum;  // on top, the hash so far
#elif defined(ZUC_HASHES)
  uint64_t buckets[256];  // for each byte value, the XOR of the keystream wherever it occurred
#endif
} zuc;

_Static_assert(offsetof(zuc, r1) == ZUC_FSM_AT, "layout.h");
_Static_assert(offsetof(zuc, window) == ZUC_WINDOW_AT, "layout.h");
_Static_assert(offsetof(zuc, window) + sizeof(uint64_t) == ZUC_SUMS_AT, "layout.h");

#ifdef ZUC_HASHES
typedef const uint8_t zuc_text;
#else
typedef uint8_t zuc_text;
#endif

// Table i is the S-box of a word's byte i, shifted into its place.
extern const uint32_t zuc_tables[4 * 256];
extern const uint8_t zuc_boxes[2 * 256];  // S1 and then S0, for a vector load

// Initialises, and discards a clock. For EIA3 it also puts the first word in the window.
void zuc_initialise(zuc* state);

// Takes one or more whole blocks. EEA3 encrypts them in place, and they must be 8-byte aligned.
// EIA3 only reads them, and adds to its buckets or its sum.
void zuc_blocks(zuc* state, zuc_text* text, size_t bytes);

// Gives one or more words of keystream, which must be the stream's last.
void zuc_last_words(zuc* state, uint32_t* words, size_t count);

// Each half of the IV has its first byte on top.
INLINE void zuc_start(zuc* state, const uint8_t key[16], uint64_t first_half, uint64_t last_half) {
  const uint32_t middles[16] = {ZUC_MIDDLES};
  UNROLLED for (int i = 0; i < 16; i++) {
    const uint8_t iv = (uint8_t)((i < 8 ? first_half : last_half) >> (56 - 8 * (i % 8)));
    state->cells[i] = (uint32_t)key[i] << 23 | middles[i] | iv;
  }
  state->r1 = state->r2 = 0;
  zuc_initialise(state);
}

INLINE void zuc_start_eia3(zuc* state, const uint8_t key[16], uint32_t count, uint32_t bearer,
                           uint32_t direction) {
  const uint64_t iv = (uint64_t)count << 32 | bearer << 27, flip = direction & 1;
  zuc_start(state, key, iv, iv ^ flip << 63 ^ flip << 15);
}

// The byte in which the message ends. A set bit after it selects the keystream that starts there.
INLINE uint8_t zuc_final_byte(const uint8_t* message, size_t bits) {
  const unsigned end = 0x80 >> bits % 8, partial = bits % 8 ? message[bits / 8] : 0;
  return (uint8_t)((partial | end) & -end);
}
