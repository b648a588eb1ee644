// Decides where each call of the timed function begins and ends, the same way on every simulator.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>

#include "setup.hpp"

namespace snowrv {

class TimedCalls {
 public:
  using Address = std::uint64_t;

  // Just before the instruction at `pc` runs.
  struct Frame {
    Address pc = 0, ra = 0, sp = 0;
    Address previous_pc = 0;
  };

  explicit TimedCalls(const Setup& setup) : setup_(setup) {}

  bool begins_at(Address pc) const {
    return setup_.entries.empty() ||
           std::binary_search(setup_.entries.begin(), setup_.entries.end(), pc);
  }

  void begin(Frame frame) {
    if (!setup_.entries.empty()) entry_ = frame;
    inner_returns_.clear();
  }

  // It ends at any return that is not an inner call's, so also at longjmp or a caught exception.
  // Inner calls have a lower stack pointer, but for those from a function that has no frame.
  bool has_ended(Frame now) {
    if (now.sp < entry_.sp) return false;
    if (now.pc == entry_.ra) return true;
    const Address length = now.ra - now.previous_pc;
    if (length == 2 || length == 4) inner_returns_.insert(now.ra);
    return now.pc == now.ra && !inner_returns_.count(now.pc);
  }

 private:
  const Setup& setup_;
  Frame entry_{0, 0, ~Address{0}};
  std::set<Address> inner_returns_;
};

}  // namespace snowrv
