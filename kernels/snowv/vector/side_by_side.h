// Batches of SNOW-V on ratified instructions, with streams of like lengths side by side. Shared by
// C and assembly.
#pragma once

#define MAX_STREAMS 8  // a register at VLEN 1024
#define PART_BYTES (16 * MAX_STREAMS)
#define ITERATION_BYTES 96  // the registers' names repeat every six steps
#define SECRET_BYTES 64
#define KEYSTREAM_BYTES (ITERATION_BYTES << 3)
#define ROW_BYTES (SECRET_BYTES + KEYSTREAM_BYTES)

// Offsets in a stream_set.
#define SET_OUT PART_BYTES
#define SET_PARTS (2 * PART_BYTES)
#define SET_SECRET_BYTES (9 * PART_BYTES)
#define SET_DIRECT_BYTES (SET_SECRET_BYTES + 8)
#define SET_ROW_BYTES (SET_SECRET_BYTES + 16)
#define SET_ROWS (SET_SECRET_BYTES + 64)

#ifndef __ASSEMBLER__
#include <riscv_vector.h>

#include "common/stream_text.h"
#include "snowv/snowv.h"

// Each stream's keystream goes to three places in turn: its secrets; straight onto its text, for
// whole iterations of aligned texts; and its row. Any count of bytes may be zero.
typedef struct {
  const uint8_t* in[MAX_STREAMS][2];  // of the halves of the first block
  uint8_t* out[MAX_STREAMS][2];
  uint8_t part[7][MAX_STREAMS][16];  // a0..a7, a8..a15, b0..b7, b8..b15, R1, R2 and R3
  size_t secret_bytes, direct_bytes, row_bytes;
  _Alignas(64) struct {
    uint8_t secrets[SECRET_BYTES], keystream[KEYSTREAM_BYTES];
  } row[MAX_STREAMS];
} stream_set;
_Static_assert(offsetof(stream_set, secret_bytes) == (size_t)SET_SECRET_BYTES, "see the offsets");

void snowv_start_together(stream_set* set, size_t streams);
// Fills the rows again, if they were full.
void snowv_continue_together(stream_set* set, size_t streams);
void snowv_xor_row(const uint8_t* row, const uint8_t* in, uint8_t* out, size_t bytes);

// How many of these, which are in order of falling length, gain from running with the first.
INLINE size_t of_like_length(const stream_text* texts, size_t count) {
  enum { INITIAL_BYTES = 16 * 16 };
  const size_t most = smaller(count, __riscv_vlenb() / 16);
  size_t n = 1;
  while (n < most && 3 * (texts[n].bytes + INITIAL_BYTES) > 2 * (texts[0].bytes + INITIAL_BYTES))
    n++;
  return n;
}

// Copies at most a block.
INLINE void copy_block(uint8_t* to, const void* from, size_t bytes) {
  __riscv_vse8(to, __riscv_vle8_v_u8m1(from, bytes), bytes);
}

// Every kind of job starts with a key and an IV.
INLINE void load_stream(stream_set* set, size_t i, const void* job, const uint16_t b_low[8]) {
  const uint8_t* const* const key_and_iv = (const uint8_t* const*)job;
  const vuint8m1_t a_high = __riscv_vle8_v_u8m1(key_and_iv[0], 16);
  const vuint8m1_t b_high = __riscv_vle8_v_u8m1(key_and_iv[0] + 16, 16);
  const vuint8m1_t a_low = __riscv_vle8_v_u8m1(key_and_iv[1], 16);
  copy_block(set->part[2][i], b_low, 16);
  __riscv_vse8(set->part[1][i], a_high, 16);
  __riscv_vse8(set->part[3][i], b_high, 16);
  __riscv_vse8(set->part[0][i], a_low, 16);
}

// Returns how many bytes of each text can be encrypted straight from the registers.
INLINE size_t point_at_texts(stream_set* set, const stream_text* texts, size_t count) {
  const size_t shortest = texts[count - 1].bytes;
  if (shortest < ITERATION_BYTES) return 0;
  uintptr_t addresses = 0;
  for (size_t i = 0; i < count; i++) {
    const stream_text text = texts[i];
    set->in[i][0] = text.in, set->in[i][1] = text.in + 8;
    set->out[i][0] = text.out, set->out[i][1] = text.out + 8;
    addresses |= (uintptr_t)text.in | (uintptr_t)text.out;
  }
  return addresses % 8 ? 0 : shortest - shortest % ITERATION_BYTES;
}

// Leaves each stream's first `secret_bytes` of keystream in its row, and XORs the rest onto its
// text.
INLINE void snowv_xor_together(stream_set* set, const stream_text* texts, size_t count,
                               const uint16_t b_low[8], size_t secret_bytes) {
  for (size_t i = 0; i < count; i++) load_stream(set, i, texts[i].job, b_low);
  const size_t longest = texts[0].bytes;
  size_t done = set->direct_bytes = point_at_texts(set, texts, count);
  set->secret_bytes = secret_bytes;
  set->row_bytes = smaller(longest - done, KEYSTREAM_BYTES);
  snowv_start_together(set, count);
  for (;;) {
    for (size_t i = 0; i < count && texts[i].bytes > done; i++) {
      snowv_xor_row(set->row[i].keystream, texts[i].in + done, texts[i].out + done,
                    smaller(texts[i].bytes - done, KEYSTREAM_BYTES));
    }
    done += KEYSTREAM_BYTES;
    if (done >= longest) return;
    set->row_bytes = smaller(longest - done, KEYSTREAM_BYTES);
    snowv_continue_together(set, count);
  }
}

// Defines a batch from three functions of a job: its stream_text; running it alone; and `together`,
// which takes several texts.
#define SIDE_BY_SIDE_BATCH(name, job_type, text_of, alone, together)                \
  void name(const job_type* jobs, size_t count) {                                   \
    if (__riscv_vlenb() < 32) { /* a register holds one stream */                   \
      for (size_t i = 0; i < count; i++) alone(jobs + i);                           \
      return;                                                                       \
    }                                                                               \
    for (size_t n; (n = smaller(count, SORTED_AT_ONCE)); jobs += n, count -= n) {   \
      stream_text texts[SORTED_AT_ONCE];                                            \
      for (size_t i = 0; i < n; i++) insert_by_length(texts, i, text_of(jobs + i)); \
      for (size_t i = 0, taken; i < n; i += taken) {                                \
        taken = of_like_length(texts + i, n - i);                                   \
        taken == 1 ? alone(texts[i].job) : together(texts + i, taken);              \
      }                                                                             \
    }                                                                               \
  }
#endif
