// Holds a call to the calling convention: it inherits only its arguments, and restores what it
// must.
#pragma once

#include <optional>
#include <random>
#include <string>

#include "machine.hpp"
#include "request.hpp"

namespace snowrv {

class Caller {
 public:
  Caller(Machine& machine, const Region& stack);

  // Scrambles every register and all of the stack that hold no argument, and blanks the outputs.
  // The harness has just jumped to the call.
  void begin(const CallRequest& call);

  // Gives the harness its registers back, and names any that the call has failed to restore.
  std::optional<std::string> end(std::uint64_t stack_bytes);

 private:
  void scramble(void* bytes, std::size_t size);

  Machine& machine_;
  state_t& state_;
  Region stack_;
  std::uint64_t dirty_stack_bytes_;
  decltype(state_t::XPR) of_harness_, integers_;
  decltype(state_t::FPR) floats_;
  std::mt19937_64 random_;  // always with the same seed, so that runs repeat
};

}  // namespace snowrv
