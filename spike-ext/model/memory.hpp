// A first-level cache with all that is behind it: misses in flight, a prefetcher, a store buffer
// and the second level.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "cache.hpp"
#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

// What an access costs, in cycles from its start.
struct MemoryDelay {
  unsigned misses = 0;
  Cycle blocked = 0;      // for which the access cannot go on, because of a miss
  Cycle buffer_full = 0;  // or because of the store buffer
  Cycle arrival = 0;      // until the last of a load's lines is there
};

class MemoryPort {
 public:
  // `second_level` may be null, and may be shared.
  MemoryPort(const CacheShape& shape, Cache* second_level);

  const Cache& cache() const { return cache_; }

  // Makes the access if it plainly costs nothing, as most do. Otherwise it changes nothing.
  bool hits_at_once(Access access, Cycle now) {
    const std::uint64_t line = cache_.line_of(access.address);
    return line == cache_.line_of(access.address + access.bytes - 1) &&
           !(overlaps_ && is_awaited(line, now)) && cache_.touch_if_recent(line);
  }

  [[gnu::noinline]] MemoryDelay access(std::span<const Access> accesses, bool stores, Cycle now) {
    MemoryDelay delay;
    for (const Access access : accesses) {
      const std::uint64_t last = cache_.line_of(access.address + access.bytes - 1);
      for (std::uint64_t line = cache_.line_of(access.address); line <= last; ++line) {
        const bool hit = cache_.touch(line);
        if (!hit || (overlaps_ && is_awaited(line, now)))
          wait_for_line(line, hit, stores, now, delay);
      }
    }
    return delay;
  }

 private:
  // A prime, so that aligned streams do not collide.
  static constexpr std::size_t kRememberedFills = 4093;

  // A line that was asked for lately. One that was prefetched has no user yet.
  struct Fill {
    std::uint64_t line = ~std::uint64_t{0};
    Cycle arrival = 0;
    bool unused = false;
  };

  void wait_for_line(std::uint64_t line, bool hit, bool stores, Cycle now, MemoryDelay& delay);
  Cycle fetch(std::uint64_t line, Cycle now, bool prefetch);
  Fill& fill_of(std::uint64_t line) { return fills_[line % kRememberedFills]; }

  bool is_awaited(std::uint64_t line, Cycle now) {
    const Fill& fill = fill_of(line);
    return fill.line == line && (fill.arrival > now || fill.unused);
  }

  Cache cache_;
  Cache* second_level_;
  bool overlaps_;                 // whether a line can be in the cache before it has arrived
  std::vector<Cycle> in_flight_;  // when each place for a miss is free
  std::vector<Cycle> buffered_;   // when each entry of the store buffer is
  std::size_t next_entry_ = 0;
  std::vector<Fill> fills_;
};

// The latest stores, for which a load of the same bytes waits.
class RecentStores {
 public:
  void add(Access access, const Wait& visible) {
    stores_[next_++ % stores_.size()] = {access, visible};
    latest_ = std::max(latest_, visible.until);
  }

  Cycle all_visible() const { return latest_; }

  Wait visible(Access load) const {
    Wait latest;
    for (const auto& [store, visible] : stores_) {
      if (store.address < load.address + load.bytes && load.address < store.address + store.bytes) {
        latest = std::max(latest, visible);
      }
    }
    return latest;
  }

 private:
  std::array<std::pair<Access, Wait>, 8> stores_{};
  std::size_t next_ = 0;
  Cycle latest_ = 0;
};

}  // namespace snowrv
