// The queues of an out-of-order core. Each says when it next has room.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

// Its entries leave in the order in which they came.
class OrderedQueue {
 public:
  explicit OrderedQueue(unsigned entries) : free_(std::max(1U, entries), 0) {}

  Cycle room() const { return free_[next_]; }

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
  explicit IssueQueue(unsigned entries) : free_(entries, 0) {}

  Cycle room() const { return free_.front(); }

  // Replaces the top of the heap, in half the time that popping and pushing would take.
  void add(Cycle free) {
    std::size_t at = 0;
    for (std::size_t child = 1; child < free_.size(); at = child, child = 2 * at + 1) {
      child += child + 1 < free_.size() && free_[child + 1] < free_[child];
      if (free_[child] >= free) break;
      free_[at] = free_[child];
    }
    free_[at] = free;
  }

 private:
  std::vector<Cycle> free_;  // a heap, with the earliest first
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
