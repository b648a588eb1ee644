// Runs a batch with one stream in each 256-bit element group, for Xsnow3g and Xsnowv.
//
// The cipher writes its keystream as pieces of 32 bytes, stream after stream within each step. A
// strided segment load then collects one stream's pieces at one a cycle.
#pragma once

#include <riscv_vector.h>

#include "bytes.h"
#include "stream_text.h"

enum {
  PIECE_BYTES = 32,
  MAX_STREAMS = 16,  // the groups of four registers at VLEN 1024
  STRETCH_STEPS = 24,
};

// The streams' states. Each part holds one group for each stream.
typedef struct {
  _Alignas(64) uint32_t part[4][MAX_STREAMS][8];
} group_states;

// Writes `steps` pieces for each of the first `streams` streams. Unless `steps` is STRETCH_STEPS,
// SNOW 3G's states are unusable afterwards.
typedef void keystream_function(group_states* states, size_t streams, uint64_t* pieces,
                                size_t steps);

INLINE size_t streams_at_once(void) { return smaller(__riscv_vsetvlmax_e32m4() / 8, MAX_STREAMS); }

// Applies one stream's pieces, which lie `streams` pieces apart.
INLINE void apply_pieces(const uint64_t* pieces, size_t streams, const uint8_t* in, uint8_t* out,
                         size_t bytes) {
  size_t whole = word_aligned(in) && word_aligned(out) ? bytes / PIECE_BYTES : 0;
  bytes -= whole * PIECE_BYTES;
  for (size_t n; whole > 0; whole -= n, pieces += 4 * n * streams) {
    n = __riscv_vsetvl_e64m2(whole);
    const vuint64m2x4_t z =
        __riscv_vlsseg4e64_v_u64m2x4(pieces, (ptrdiff_t)(streams * PIECE_BYTES), n);
    const vuint64m2x4_t text = __riscv_vlseg4e64_v_u64m2x4((const uint64_t*)in, n);
#define FIELD(i) __riscv_vxor(__riscv_vget_u64m2(text, i), __riscv_vget_u64m2(z, i), n)
    __riscv_vsseg4e64((uint64_t*)out,
                      __riscv_vcreate_v_u64m2x4(FIELD(0), FIELD(1), FIELD(2), FIELD(3)), n);
#undef FIELD
    in += n * PIECE_BYTES, out += n * PIECE_BYTES;
  }
  for (size_t n; bytes > 0; bytes -= n, pieces += 4 * streams, in += n, out += n) {
    n = smaller(bytes, PIECE_BYTES);
    const vuint8m2_t z = __riscv_vle8_v_u8m2((const uint8_t*)pieces, n);
    __riscv_vse8(out, __riscv_vxor(__riscv_vle8_v_u8m2(in, n), z, n), n);
  }
}

// The texts are in order of falling length, so that those that have ended drop off the end of vl.
INLINE void xor_side_by_side(keystream_function* keystream, group_states* states,
                             const stream_text* texts, size_t streams) {
  _Alignas(64) uint64_t pieces[STRETCH_STEPS * MAX_STREAMS * 4];
  const size_t stretch_bytes = (size_t)STRETCH_STEPS * PIECE_BYTES;
  for (size_t done = 0; done < texts[0].bytes; done += stretch_bytes) {
    while (texts[streams - 1].bytes <= done) streams--;
    const size_t longest = smaller(texts[0].bytes - done, stretch_bytes);
    keystream(states, streams, pieces, (longest + PIECE_BYTES - 1) / PIECE_BYTES);
    for (size_t i = 0; i < streams; i++) {
      apply_pieces(pieces + 4 * i, streams, texts[i].in + done, texts[i].out + done,
                   smaller(texts[i].bytes - done, stretch_bytes));
    }
  }
}
