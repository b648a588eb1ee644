// Batches of SNOW-V on ratified instructions, with streams of like lengths side by side. Shared by
// C and assembly.
#pragma once

#define MAX_STREAMS 8  // a register at VLEN 1024
#define PART_BYTES (16 * MAX_STREAMS)
#define ROW_BYTES (16 * 48)  // of a stream's keystream; the registers' names repeat every six steps

#ifndef __ASSEMBLER__
#include <riscv_vector.h>

#include "common/stream_text.h"
#include "snowv.h"

// The parts are a0..a7, a8..a15, b0..b7, b8..b15, R1, R2 and R3.
typedef struct {
  _Alignas(64) uint8_t part[7][MAX_STREAMS][16];
} stream_states;

void snowv_start_together(stream_states* states, size_t streams);
// Writes at least one block of each row. The states can go on only after a whole row.
void snowv_keystream_together(stream_states* states, size_t streams, uint8_t rows[][ROW_BYTES],
                              size_t steps);

// How many of these, which are in order of falling length, repay running with the first.
INLINE size_t of_like_length(const stream_text* texts, size_t count) {
  enum { INITIAL_BYTES = 16 * 16 };
  const size_t most = smaller(count, __riscv_vlenb() / 16);
  size_t n = 1;
  while (n < most && 3 * (texts[n].bytes + INITIAL_BYTES) > 2 * (texts[0].bytes + INITIAL_BYTES)) n++;
  return n;
}

INLINE void copy_blocks(uint8_t* to, const void* from, size_t bytes) {
  __riscv_vse8(to, __riscv_vle8_v_u8m2(from, bytes), bytes);
}

INLINE void xor_row(const uint8_t* row, const uint8_t* in, uint8_t* out, size_t bytes) {
  for (size_t n; bytes > 0; row += n, in += n, out += n, bytes -= n) {
    n = __riscv_vsetvl_e8m4(bytes);
    __riscv_vse8(out, __riscv_vxor(__riscv_vle8_v_u8m4(in, n), __riscv_vle8_v_u8m4(row, n), n), n);
  }
}

// Every kind of job starts with a key and an IV. Each stream's first `secret_bytes` of keystream go
// to `secrets`, and the rest is XORed onto its text.
INLINE void snowv_xor_together(const stream_text* texts, size_t count, const uint16_t b_low[8],
                               uint8_t* secrets, size_t secret_bytes) {
  stream_states states;
  for (size_t i = 0; i < count; i++) {
    const uint8_t* const* const key_and_iv = texts[i].job;
    const void* const parts[4] = {key_and_iv[1], key_and_iv[0], b_low, key_and_iv[0] + 16};
    UNROLLED for (size_t p = 0; p < 4; p++) copy_blocks(states.part[p][i], parts[p], 16);
  }
  snowv_start_together(&states, count);

  _Alignas(64) uint8_t rows[MAX_STREAMS][ROW_BYTES];
  for (size_t done = 0, lead = secret_bytes; lead + texts[0].bytes > done; lead = 0) {
    const size_t part = smaller(texts[0].bytes - done, ROW_BYTES - lead);
    snowv_keystream_together(&states, count, rows, (lead + part + 15) / 16);
    for (size_t i = 0; i < count; i++) {
      for (size_t at = 0; at < lead; at += 16) copy_blocks(secrets + lead * i + at, rows[i] + at, 16);
      if (texts[i].bytes <= done) continue;
      xor_row(rows[i] + lead, texts[i].in + done, texts[i].out + done, smaller(texts[i].bytes - done, part));
    }
    done += part;
  }
}

// Defines a batch from three functions of a job: its stream_text; running it alone; and `together`,
// which takes several texts.
#define SIDE_BY_SIDE_BATCH(name, job_type, text_of, alone, together)               \
  void name(const job_type* jobs, size_t count) {                                  \
    for (size_t n; (n = smaller(count, SORTED_AT_ONCE)); jobs += n, count -= n) {  \
      stream_text texts[SORTED_AT_ONCE];                                           \
      for (size_t i = 0; i < n; i++) insert_by_length(texts, i, text_of(jobs + i)); \
      for (size_t i = 0, taken; i < n; i += taken) {                               \
        taken = of_like_length(texts + i, n - i);                                  \
        taken == 1 ? alone(texts[i].job) : together(texts + i, taken);             \
      }                                                                            \
    }                                                                              \
  }
#endif
