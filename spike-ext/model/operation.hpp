// One executed instruction, reduced to what its timing depends on.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core.hpp"

namespace snowrv {

// The scalar registers are x0 to x31, f0 to f31, and then the state registers.
constexpr unsigned kScalarRegisters = 72, kVectorRegisters = 32;

// A cycle that something must wait for, and the executed instruction that it is due to.
struct Wait {
  Cycle until = 0;
  std::uint64_t index = 0;  // counted from the start of the run
  std::uint64_t pc = 0;

  bool operator<(const Wait& other) const { return until < other.until; }
  Wait at(Cycle cycle) const { return {cycle, index, pc}; }
  Wait earlier_by(Cycle cycles) const { return at(std::max(until, cycles) - cycles); }
};

// Some vector registers in a row.
struct Group {
  unsigned first = 0;
  unsigned count = 0;
  bool in_order = false;  // the instruction goes through it from the lowest element up
};

struct Access {
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
};

using Accesses = std::span<const Access>;

struct VlChoice {
  std::uint64_t vl = 0;
  std::uint64_t vlmax = 0;
};

// The scalar registers of a custom instruction, beyond the three sources and the one result that
// any other can have.
struct FurtherScalars {
  struct Result {
    std::uint8_t number = 0;
    bool is_early = false;  // by the timing's `lead`, and whether or not a load misses
  };

  std::vector<std::uint8_t> sources;
  std::vector<Result> results;
};

// A model has one source for all instructions, which is compiled once for each of these.
enum class Path : std::uint8_t {
  kSimple,        // as kUnwatched, for one that holds any one pipe for a cycle
  kSimpleAccess,  // the same, for a load or a store
  kUnwatched,     // as kScalar, without MinorCosts, and with nothing kept for a trace
  kScalar,
  kVector,
};

// What a simple instruction needs comes first, and fits one of the host's cache lines.
struct alignas(64) Operation {
  std::uint64_t pc = 0;
  Accesses accesses;
  std::uint8_t length = 0;
  std::array<std::uint8_t, 3> scalar_sources{};  // x0 stands for none
  std::uint8_t scalar_result = 0;
  bool reads_vl = false;  // and vtype
  bool writes_vl = false;
  bool stores = false;
  bool conditional = false;
  bool taken = false;
  bool follows_in_line = false;  // it lies wholly in the line that held the one before it
  bool is_vector = false;
  Path path = Path::kUnwatched;  // for a scalar one
  Timing timing;
  FurtherScalars further;
  std::optional<VlChoice> vl_choice;  // if it sets vl from a register

  std::vector<Group> sources;
  Group result;
  unsigned beats = 1;      // that the datapath alone would take
  unsigned registers = 1;  // of its widest operand, that it works on
  double fill = 1;         // the share of its groups that it works on

  // The pipes that it runs in at once, with a register in each.
  unsigned abreast() const { return std::clamp(timing.pipes, 1U, registers); }
};

}  // namespace snowrv
