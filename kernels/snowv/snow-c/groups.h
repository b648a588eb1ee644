// Batches of SNOW-V on Xsnowv.
//
// One stream already fills a 256-bit datapath, so streams run together only from VLEN 512. A
// program cannot see the datapath's width, and takes it to be VLEN.
#pragma once

#include "common/groups.h"
#include "common/stream_text.h"
#include "snowv/snowv.h"

void snowv_initialise_groups(group_states* states, size_t streams, void* first_chunks);
void snowv_xor_groups(uint32_t* first_stream, const stream_text* texts, size_t iterations);

INLINE size_t streams_in_register(void) { return __riscv_vlenb() / CHUNK_BYTES; }

// How many of `count` jobs to run together next. Zero means that the rest should run alone.
INLINE size_t snowv_set_size(size_t count) {
  const size_t n = streams_in_register();
  return n == 2 || n == 4 ? smaller(count, groups_at_once()) & -n : 0;
}

INLINE void snowv_load_groups(group_states* states, size_t stream, const uint8_t key[32],
                              const uint8_t iv[16], const uint16_t b_low[8]) {
  uint8_t* const lo = (uint8_t*)states->part[0][stream];
  uint8_t* const hi = (uint8_t*)states->part[1][stream];
  const vuint8m1_t a_cells = __riscv_vle8_v_u8m1(iv, 16);
  const vuint8m1_t b_cells = __riscv_vle8_v_u8m1((const uint8_t*)b_low, 16);
  __riscv_vse8(hi, __riscv_vle8_v_u8m2(key, 32), 32);
  __riscv_vse8(lo, a_cells, 16);
  __riscv_vse8(lo + 16, b_cells, 16);
}

// The texts are in order of falling length. A register's streams run together for as long as the
// shortest has a whole iteration, and then each finishes alone.
INLINE void snowv_xor_texts(group_states* states, const stream_text* texts, size_t count) {
  const size_t n = streams_in_register(), iteration_bytes = n * CHUNK_BYTES;
  for (size_t first = 0; first < count; first += n) {
    const size_t iterations = texts[first + n - 1].bytes / CHUNK_BYTES >> n / 2;  // n is 2 or 4
    const size_t done = iterations * iteration_bytes;
    if (iterations) snowv_xor_groups(states->part[0][first], texts + first, iterations);
    for (size_t i = first; i < first + n; i++) {
      if (texts[i].bytes == done) continue;
      snow_state state;
      UNROLLED for (size_t part = 0; part < 4; part++) {
        __riscv_vse32((uint32_t*)&state + 8 * part, __riscv_vle32_v_u32m2(states->part[part][i], 8),
                      8);
      }
      snow_snowv_xor(&state, texts[i].in + done, texts[i].out + done, texts[i].bytes - done);
    }
  }
}
