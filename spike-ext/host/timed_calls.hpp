// Decides where each call of the timed function begins and ends, the same way on every simulator.
#pragma once

#include <algorithm>
#include <cstdint>

#include "setup.hpp"

namespace snowrv {

class TimedCalls {
 public:
  using Address = std::uint64_t;

  // Just before the instruction at `pc` runs.
  struct Frame {
    Address pc = 0, ra = 0, sp = 0;
  };

  explicit TimedCalls(const Setup& setup) : setup_(setup) {}

  bool begins_at(Address pc) const {
    return setup_.entries.empty() ||
           std::binary_search(setup_.entries.begin(), setup_.entries.end(), pc);
  }

  void begin(Frame frame) {
    if (setup_.entries.empty()) return;
    entry_ = frame;
    const auto& all = setup_.boundaries;
    const auto after = std::lower_bound(all.begin(), all.end(), frame.ra);
    const bool has_caller = after != all.begin() && after != all.end();
    caller_start_ = has_caller ? after[-1] : 0;
    caller_end_ = has_caller ? *after : 0;
  }

  // With a lower stack pointer, it is an inner call that returns. longjmp and a thrown exception
  // return too, but to another place in the caller, or to an outer frame.
  bool has_ended(Frame now) const {
    if (now.sp < entry_.sp) return false;
    const bool is_outside = now.sp > entry_.sp || (caller_start_ < now.pc && now.pc < caller_end_);
    return now.pc == entry_.ra || (now.pc == now.ra && is_outside);
  }

 private:
  const Setup& setup_;
  Frame entry_{0, 0, ~Address{0}};
  Address caller_start_ = 0, caller_end_ = 0;
};

}  // namespace snowrv
