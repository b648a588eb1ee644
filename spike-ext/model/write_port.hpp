// The port through which one vector pipe writes its results, which all its units share.
#pragma once

#include <set>

#include "core.hpp"

namespace snowrv {

class WritePort {
 public:
  // Takes the first `cycles` free cycles in a row, from `latency` after `begin`. Returns when the
  // instruction must then begin.
  Cycle reserve(Cycle begin, Cycle latency, Cycle cycles) {
    taken_.erase(taken_.begin(), taken_.lower_bound(begin));
    Cycle first = begin + latency;
    for (auto other = taken_.lower_bound(first); other != taken_.end() && *other < first + cycles;
         ++other) {
      first = *other + 1;
    }
    for (Cycle cycle = first; cycle < first + cycles; ++cycle) taken_.insert(cycle);
    return first - latency;
  }

 private:
  std::set<Cycle> taken_;
};

}  // namespace snowrv
