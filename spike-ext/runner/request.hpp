// What the runner is asked to do. The Python package writes it as JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../model/core.hpp"
#include "../model/decode.hpp"

namespace snowrv {

struct Region {
  std::uint64_t start = 0;
  std::uint64_t bytes = 0;
  bool writable = false;
  bool blank = false;  // holds only ones when its call begins

  bool holds(std::uint64_t address, std::uint64_t length) const {
    return address - start <= bytes - length && length <= bytes;
  }
};

// The window of a call to trace: `count` instructions, starting `skip` after it first reaches
// `start`, if that is not zero.
struct Window {
  std::uint64_t start = 0;
  std::uint64_t skip = 0;
  std::uint64_t count = 0;
};

// One call that the harness will make, in order.
struct CallRequest {
  std::vector<Region> buffers;  // by address; it may also use its stack and read constants
  unsigned arguments = 0;
  unsigned float_arguments = 0;
  std::uint64_t instruction_limit = 0;
  std::optional<std::uint64_t> vl_multiple;  // asks for the shortest legal vl
  bool profiled = false;
  bool stalls_profiled = false;  // each instruction's, by cause
  bool watched = false;          // for operands that could leak
  std::optional<Window> traced;
  std::vector<unsigned> sampled;  // sorted indices into the decode table
};

// The addresses of the harness's labels.
struct Harness {
  std::uint64_t call = 0;
  std::uint64_t resume = 0;
};

struct Request {
  std::string isa;
  std::string plugin;
  std::string memory_file;  // mapped at memory_base, and changed in place by the harness's calls
  std::uint64_t memory_base = 0;
  std::uint64_t entry = 0;
  Region text;
  Region constants;
  Region stack;
  Region unmapped;  // below a whole program's stack, so that an overflow traps
  Harness harness;
  bool is_program = false;  // a whole one, in place of the harness
  Core core;
  DecodeTable decode_table;
  std::vector<CallRequest> calls;
};

}  // namespace snowrv
