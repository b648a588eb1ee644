// Why a run was stopped.
#pragma once

#include <cstdint>
#include <string>

namespace snowrv {

struct Fault {
  std::string kind;  // as snowrv/sim/outcome.py lists them
  std::uint64_t pc = 0;
  std::uint64_t value = 0;  // the cause of a trap, an address or a limit
  std::uint64_t trap_value = 0;
  std::string subject;  // the register that was not restored, or the rule that failed
  std::string instruction;
};

// Out of line, so that the loop which may stop stays small.
[[noreturn, gnu::noinline]] inline void stop(const char* kind, std::uint64_t pc,
                                             std::uint64_t value = 0,
                                             std::uint64_t trap_value = 0) {
  throw Fault{kind, pc, value, trap_value};
}

}  // namespace snowrv
