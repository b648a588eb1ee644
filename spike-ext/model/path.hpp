// What each of the paths through a cycle model can leave out.
#pragma once

#include <cstdint>
#include <span>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

constexpr bool is_simple(Path path) { return path <= Path::kSimpleAccess; }
constexpr bool is_watched(Path path) { return path >= Path::kScalar; }

inline Timing simplified(const Timing& timing) {
  return {.unit = timing.unit,
          .latency = timing.latency,
          .address_latency = timing.address_latency,
          .operand_slack = timing.operand_slack};
}

// With these two, the compiler drops all that a path does not need.
template <Path kPath>
decltype(auto) timing_of(const Operation& operation) {
  if constexpr (is_simple(kPath)) {
    return simplified(operation.timing);
  } else {
    return (operation.timing);
  }
}

template <Path kPath>
Accesses accesses_of(const Operation& operation) {
  return is_simple(kPath) ? operation.accesses.first(kPath == Path::kSimpleAccess)
                          : operation.accesses;
}

template <Path kPath>
std::span<const FurtherScalars::Result> further_results_of(const Operation& operation) {
  return {operation.further.results.data(),
          is_simple(kPath) ? 0 : operation.further.results.size()};
}

// Works out, once for a block of instructions, what each can skip.
inline void choose_paths(std::span<Operation> block, const Core& core) {
  const std::uint64_t line_mask = core.l1i ? -std::uint64_t{core.l1i->line_bytes} : 0;
  for (Operation& each : block) {
    const std::uint64_t changed = (each.pc - 1) ^ (each.pc + each.length - 1);
    each.follows_in_line = &each != block.data() && (changed & line_mask) == 0;
    const Timing& timing = each.timing;
    if (timing != simplified(timing) || each.scalar_sources[2] || !each.further.sources.empty() ||
        !each.further.results.empty() || core.units[timing.unit].has_write_port)
      continue;
    if (each.accesses.empty()) {
      each.path = Path::kSimple;
    } else if (each.accesses[0].bytes <= sizeof(std::uint64_t)) {
      each.path = Path::kSimpleAccess;
    }
  }
}

}  // namespace snowrv
