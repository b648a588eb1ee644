// One row of the generated decode table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <utility>

namespace snowrv {

inline constexpr std::size_t kMaxSources = 3;
inline constexpr std::size_t kMaxImmediates = 3;

// A bit field of the instruction word. A width of zero marks an unused slot.
struct Field {
  unsigned low = 0;
  unsigned width = 0;

  constexpr unsigned of(std::uint64_t bits) const { return (bits >> low) & ((1U << width) - 1); }
  constexpr bool operator==(const Field&) const = default;
};

struct Immediate {
  Field field;
  unsigned values = 1;  // larger ones are reserved
};

struct GroupOperands {
  std::array<const std::byte*, kMaxSources> sources;
  std::array<unsigned, kMaxImmediates> immediates;
  std::byte* result;
};

struct Instruction {
  const char* mnemonic;
  const char* extension;  // as Spike names it: lower case, without the x
  std::uint32_t match;
  std::uint32_t mask;
  unsigned sew;
  unsigned group_size;
  Field destination;
  std::array<Field, kMaxSources> sources;
  std::array<Immediate, kMaxImmediates> immediates;
  void (*apply)(const GroupOperands&);
};

// Calls a function of the semantics header on register bytes.
template <auto Semantics, unsigned GroupBits, std::size_t Sources, std::size_t Immediates>
void apply(const GroupOperands& operands) {
  [&]<class Group, class... Parameters, std::size_t... S, std::size_t... I>(
      Group (*semantics)(Parameters...), std::index_sequence<S...>, std::index_sequence<I...>) {
    static_assert(sizeof(Group) * 8 == GroupBits, "the description has another group width");
    std::array<Group, Sources> sources;
    (std::memcpy(&sources[S], operands.sources[S], sizeof(Group)), ...);
    const Group result = semantics(sources[S]..., operands.immediates[I]...);
    std::memcpy(operands.result, &result, sizeof(Group));
  }(Semantics, std::make_index_sequence<Sources>(), std::make_index_sequence<Immediates>());
}

}  // namespace snowrv
