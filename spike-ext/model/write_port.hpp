// The port through which one pipe writes its results.
#pragma once

#include <vector>

#include "operation.hpp"

namespace snowrv {

class WritePort {
 public:
  // The cycles from `first` until `end`. Two writes clash if either shares the port.
  struct Write {
    Cycle first = 0;
    Wait end;
    bool shares = false;
  };

  struct Use {
    Cycle delay = 0;  // from the instruction's start
    Cycle length = 0;
  };

  // A vector result is written for as long as the instruction runs, and a scalar one at the end.
  static Use timing_of(const Operation& operation, Cycle cycles) {
    const Cycle length = operation.is_vector ? cycles : 1;
    return {operation.timing.latency + cycles - length, length};
  }

  // The end of an earlier write that this one would clash with, or null.
  const Wait* clash(const Write& write) const {
    for (const Write& other : writes_) {
      const bool overlaps = other.first < write.end.until && write.first < other.end.until;
      if (overlaps && (write.shares || other.shares)) return &other.end;
    }
    return nullptr;
  }

  void reserve(const Write& write, Cycle now) {
    std::erase_if(writes_, [now](const Write& other) { return other.end.until <= now; });
    writes_.push_back(write);
  }

 private:
  std::vector<Write> writes_;
};

}  // namespace snowrv
