// One executed instruction, reduced to what its timing depends on.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core.hpp"

namespace snowrv {

struct RegisterSet {
  static constexpr unsigned kFirstFloat = 32;
  static constexpr std::uint64_t kVectorConfig = std::uint64_t{1} << 32;

  std::uint64_t scalar = 0;  // x1 to x31, then f0 to f31
  std::uint64_t vector = 0;  // v0 to v31, then vl and vtype as one
};

struct Access {
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
};

struct VlChoice {
  std::uint64_t vl = 0;
  std::uint64_t vlmax = 0;
};

struct Operation {
  std::uint64_t pc = 0;
  unsigned length = 0;
  Timing timing;
  unsigned occupancy = 1;
  RegisterSet reads;
  RegisterSet writes;
  std::vector<Access> accesses;
  bool stores = false;
  bool conditional = false;
  bool taken = false;
  std::optional<VlChoice> vl_choice;  // if it sets vl from a register
};

}  // namespace snowrv
