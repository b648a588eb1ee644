// One executed instruction, reduced to what its timing depends on.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core.hpp"

namespace snowrv {

struct RegisterSet {
  static constexpr std::uint64_t kVectorConfig = std::uint64_t{1} << 32;

  std::array<std::uint8_t, 3> scalar{};  // x1 to x31, then f0 to f31; x0 stands for none
  std::uint64_t vector = 0;              // a bit each for v0 to v31, then one for vl and vtype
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
  std::span<const Access> accesses;
  bool stores = false;
  bool conditional = false;
  bool taken = false;
  std::optional<VlChoice> vl_choice;  // if it sets vl from a register
};

}  // namespace snowrv
