// Orders a batch by length, so that streams which share the lanes end at about the same time.
#pragma once

#include <riscv_vector.h>

#include "common/bytes.h"

enum { MOST_SORTED = 64 };

INLINE size_t sorted_at_once(void) { return smaller(__riscv_vsetvlmax_e32m8(), MOST_SORTED); }

// No two places have the same key. Jobs of 64 MiB or more come first, but in any order.
INLINE uint32_t sort_key(size_t place, size_t bits) {
  return smaller((bits + 7) / 8, UINT32_MAX / MOST_SORTED) * MOST_SORTED + MOST_SORTED - 1 - place;
}

// Lists the places, longest first. A job's rank is the number of greater keys.
INLINE void sort_places(uint8_t* order, const uint32_t* keys, size_t count) {
  const vuint32m8_t all = __riscv_vle32_v_u32m8(keys, count);
  const vbool4_t rising = __riscv_vmsltu(all, __riscv_vslide1down(all, 0, count), count);
  if (__riscv_vfirst(rising, count) < 0) {
    __riscv_vse8(order, __riscv_vid_v_u8m2(count), count);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    order[__riscv_vcpop(__riscv_vmsgtu(all, keys[i], count), count)] = i;
  }
}
