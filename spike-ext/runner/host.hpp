// The little that a whole program asks of its surroundings: newlib's system calls, semihosting and
// the counters.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "machine.hpp"
#include "request.hpp"

namespace snowrv {

// The program has ended, or has asked for something that is not there.
struct Exit {
  std::int64_t status = 0;
};
struct Refusal {
  const char* kind;
  std::uint64_t value = 0;
};

class Host {
 public:
  Host(Machine& machine, const ProgramRequest& program);

  static bool serves(insn_t insn);

  // Does what the instruction asks. Throws an Exit or a Refusal.
  void serve(insn_t insn, std::uint64_t cycles, std::uint64_t instructions);

  const std::string& output() const { return output_; }

 private:
  std::int64_t system_call();
  std::int64_t semihosting_call();
  std::span<char> bytes(std::uint64_t address, std::uint64_t size);
  std::uint64_t word(std::uint64_t address);
  void print(std::uint64_t address, std::uint64_t size);

  Machine& machine_;
  state_t& state_;
  const ProgramRequest& program_;
  std::uint64_t break_;
  std::size_t features_read_ = 0;
  std::string output_;
};

}  // namespace snowrv
