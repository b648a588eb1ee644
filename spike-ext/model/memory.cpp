#include "memory.hpp"

#include <algorithm>

namespace snowrv {

MemoryPort::MemoryPort(const CacheShape& shape, Cache* second_level)
    : cache_(shape),
      second_level_(second_level),
      overlaps_(shape.misses_in_flight || shape.prefetch_lines || shape.store_buffer),
      in_flight_(std::max(1U, shape.misses_in_flight), 0),
      buffered_(shape.store_buffer, 0),
      fills_(kRememberedFills) {}

// Asks for the line once there is a place for the miss, and returns when that was.
Cycle MemoryPort::fetch(std::uint64_t line, Cycle now, bool prefetch) {
  Cycle cycles = cache_.shape().miss_cycles;
  const std::uint64_t address = line * cache_.shape().line_bytes;
  if (second_level_ && !second_level_->touch(second_level_->line_of(address))) {
    cycles += second_level_->shape().miss_cycles;
  }
  Cycle& place = *std::ranges::min_element(in_flight_);
  const Cycle start = overlaps_ && place > now ? place + cache_.shape().replay_cycles : now;
  place = start + cycles;
  fill_of(line) = {line, place, prefetch};
  return start;
}

[[gnu::noinline]] void MemoryPort::wait_for_line(std::uint64_t line, bool hit, bool stores,
                                                 Cycle now, MemoryDelay& delay) {
  Fill& fill = fill_of(line);
  const CacheShape& shape = cache_.shape();
  const Cycle reached = now + delay.blocked + delay.buffer_full;
  const Cycle asked = hit ? reached : fetch(line, reached, false);
  const Cycle arrival = std::max(fill.arrival, reached);
  delay.misses += !hit;

  // A miss beside the line before it, or a first use of a prefetched line, shows a stream.
  if (hit ? std::exchange(fill.unused, false) : fill_of(line - 1).line == line - 1) {
    for (std::uint64_t next = line + 1; next <= line + shape.prefetch_lines; ++next) {
      if (!cache_.touch(next)) fetch(next, reached, true);
    }
  }

  if (stores && !buffered_.empty()) {
    Cycle& entry = buffered_[next_entry_++ % buffered_.size()];
    delay.buffer_full += std::max(entry, reached) - reached;
    entry = arrival;
  } else {
    delay.blocked += (shape.misses_in_flight ? asked : arrival) - reached;
    delay.arrival = std::max(delay.arrival, arrival - now);
  }
}

}  // namespace snowrv
