// The queue of UEA2 streams that wait for a slot. Shared by C and assembly.
#pragma once

// An entry begins with four groups: the keystream of its next chunk, and then lo, hi and fsm.
#define WAITING_OUT 128  // where that chunk goes
#define WAITING_IN 136
#define WAITING_LAST 144  // the end of its output, less one chunk
#define WAITING_BYTES 160

// Offsets in a `feed`.
#define FEED_TAIL 0
#define FEED_FULL 8
#define FEED_END 16
#define FEED_ANY_BITS 24
#define FEED_AHEAD 32

#ifndef __ASSEMBLER__
#include "common/groups.h"

// A longer queue would run the slots for longer at a time, but take more of the cache.
enum { SET = 4, SLOTS = 3, FULL = 8 };

typedef struct {
  _Alignas(32) uint8_t opaque[WAITING_BYTES];
} waiting;

typedef struct {
  waiting *tail, *full;
  const void* end;  // of the jobs
  size_t any_bits;  // every length, ORed
  size_t ahead;     // in bytes, from a job to the one that is prefetched as it starts
  waiting queue[FULL - 1 + SET];
} feed;

typedef const void* start_sets(const void* jobs, feed* progress);

void uea2_three_slots(waiting* queue, const waiting* tail);
__typeof__(uea2_three_slots) uea2_three_slots_256, uea2_two_slots;
void uea2_finish_alone(const waiting* stream);

INLINE void open_feed(feed* progress) {
  progress->tail = progress->queue, progress->full = progress->queue + FULL, progress->any_bits = 0;
  progress->ahead = 0;
}

INLINE void run_three_slots(feed* progress) {
  (__riscv_vlenb() == 32 ? uea2_three_slots_256 : uea2_three_slots)(progress->queue,
                                                                    progress->tail);
  progress->tail = progress->queue + SLOTS - 1;
}

// The jobs up to `end` are whole sets.
INLINE void feed_sets(feed* progress, start_sets* start, const void* jobs, const void* end) {
  for (progress->end = end; jobs != end; jobs = start(jobs, progress)) {
    if (progress->tail >= progress->full) run_three_slots(progress);
  }
}

INLINE void drain(feed* progress) {
  if (progress->tail - progress->queue >= SLOTS) run_three_slots(progress);
  if (progress->tail - progress->queue == 2) uea2_two_slots(progress->queue, progress->tail);
  if (progress->tail != progress->queue) uea2_finish_alone(progress->queue);
}
#endif
