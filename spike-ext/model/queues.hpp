// The queues of an out-of-order core. Each says when it next has room.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

// Its entries leave in the order in which they came.
class OrderedQueue {
 public:
  explicit OrderedQueue(unsigned entries) : free_(std::max(1U, entries), 0) {}

  Cycle room() const { return free_[next_]; }
  Cycle room_for(std::size_t entries) const { return free_[(next_ + entries - 1) % free_.size()]; }

  void add(Cycle free) {
    free_[next_] = free;
    if (++next_ == free_.size()) next_ = 0;
  }

 private:
  std::vector<Cycle> free_;
  std::size_t next_ = 0;
};

// Its entries leave in any order.
class IssueQueue {
 public:
  explicit IssueQueue(unsigned entries) : free_(entries), entries_(entries) {}

  // The first cycle with room, at or after `from`. No later call may ask about an earlier one.
  Cycle room(Cycle from) {
    while (free_ == 0 || (now_ < from && free_ < entries_)) {
      free_ += std::exchange(leaving_[++now_ & mask_], 0);
    }
    return now_ = std::max(now_, from);
  }

  void add(Cycle leaves) {
    while (leaves - now_ > mask_) [[unlikely]]
      grow();
    ++leaving_[leaves & mask_];
    --free_;
  }

 private:
  [[gnu::noinline]] void grow() {
    std::vector<unsigned> wider(2 * leaving_.size());
    for (Cycle at = now_; at <= now_ + mask_; ++at) wider[at % wider.size()] = leaving_[at & mask_];
    mask_ = 2 * mask_ + 1;
    leaving_ = std::move(wider);
  }

  unsigned free_, entries_;
  Cycle now_ = 0;
  Cycle mask_ = 255;
  std::vector<unsigned> leaving_ = std::vector<unsigned>(mask_ + 1);  // in each cycle after now
};

// Stores stay here until they are written, and forward their data to later loads.
class StoreQueue {
 public:
  explicit StoreQueue(unsigned entries) : entries_(entries), stores_(entries) {}

  Cycle room() const { return entries_.room(); }
  void release(Cycle written) { entries_.add(written); }

  void add(Access access, const Wait& forwards, Cycle written) {
    stores_[next_] = {access, forwards, written};
    if (++next_ == stores_.size()) next_ = 0;
    for_each_word(access, [&](std::size_t word) { written_[word] = written; });
  }

  // When a load that is otherwise ready at `now` can issue. The youngest store to any of its bytes
  // forwards them if it has them all, and must otherwise be written first.
  Wait allows(Access load, Cycle now) const {
    bool may_overlap = false;
    for_each_word(load, [&](std::size_t word) { may_overlap |= written_[word] > now; });
    for (std::size_t age = 1; may_overlap && age <= stores_.size(); ++age) {
      const auto& [store, forwards, written] =
          stores_[next_ - age + (age > next_) * stores_.size()];
      const std::uint64_t end = store.address + store.bytes, load_end = load.address + load.bytes;
      if (store.address >= load_end || load.address >= end) continue;
      return store.address <= load.address && load_end <= end ? forwards : forwards.at(written);
    }
    return {};
  }

 private:
  static constexpr std::size_t kWords = 1024, kWordBytes = 8;

  struct Store {
    Access access;
    Wait forwards;
    Cycle written = 0;
  };

  template <class Visit>
  static void for_each_word(Access access, Visit visit) {
    const std::uint64_t last = (access.address + access.bytes - 1) / kWordBytes;
    for (std::uint64_t word = access.address / kWordBytes; word <= last; ++word) {
      visit(word % kWords);
    }
  }

  OrderedQueue entries_;
  std::vector<Store> stores_;  // the latest, in a ring
  std::size_t next_ = 0;
  std::array<Cycle, kWords> written_{};  // by a hash of the address; it spares most loads a search
};

}  // namespace snowrv
