// What the runner is asked to do. The Python package writes it as JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../model/core.hpp"
#include "../model/decoded.hpp"

namespace snowrv {

struct Region {
  std::uint64_t start = 0;
  std::uint64_t bytes = 0;
  bool writable = false;

  bool holds(std::uint64_t address, std::uint64_t length) const {
    return address >= start && length <= bytes && address - start <= bytes - length;
  }
};

// The stretch of a call to trace: `count` instructions, starting `skip` after it first reaches
// `start`.
struct Stretch {
  std::uint64_t start = 0;
  std::uint64_t skip = 0;
  std::uint64_t count = 0;
};

// One call that the harness will make, in order.
struct CallRequest {
  std::vector<Region> buffers;  // by address; it may also use its stack and read constants
  std::uint64_t instruction_limit = 0;
  bool profiled = false;
  std::optional<Stretch> traced;
};

// The addresses of the harness's labels.
struct Harness {
  std::uint64_t start = 0;
  std::uint64_t call = 0;
  std::uint64_t resume = 0;
  std::uint64_t trap = 0;
};

struct Request {
  std::string isa;
  std::string plugin;
  std::string memory_file;  // mapped at memory_base, and changed in place
  std::uint64_t memory_base = 0;
  Region text;
  Region constants;
  Region stack;
  Harness harness;
  Core core;
  std::vector<CustomInstruction> custom;
  std::vector<CallRequest> calls;
};

}  // namespace snowrv
