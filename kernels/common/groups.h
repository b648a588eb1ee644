// Streams side by side, one to each 256-bit element group, for Xsnow3g and Xsnowv.
#pragma once

#include <riscv_vector.h>

#include "bytes.h"

enum { CHUNK_BYTES = 32, MAX_GROUPS = 16 };  // four registers at VLEN 1024

// Each part of the cipher's state holds one group for each stream.
typedef struct {
  _Alignas(64) uint32_t part[4][MAX_GROUPS][8];
} group_states;

INLINE size_t groups_at_once(void) { return smaller(__riscv_vsetvlmax_e32m4() / 8, MAX_GROUPS); }

// How many of `count` streams can run in sets of `size`, each in registers of its own. At VLEN 128
// there are too few registers, and one stream already keeps the vector pipe busy.
INLINE size_t in_whole_sets(size_t count, size_t size) {
  return __riscv_vlenb() >= CHUNK_BYTES ? count / size * size : 0;
}
