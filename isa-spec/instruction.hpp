// One row of the generated decode table.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

namespace snowrv {

inline constexpr std::size_t kMaxSources = 3;
inline constexpr std::size_t kMaxImmediates = 3;

// A bit field of the instruction word.
struct Field {
  unsigned low = 0;
  unsigned width = 0;

  constexpr unsigned of(std::uint64_t bits) const { return (bits >> low) & ((1U << width) - 1); }
  constexpr bool operator==(const Field&) const = default;
};

// A source of kind kFirst gives its first element group to every group of the result.
enum class Kind : std::uint8_t { kVector, kFirst, kScalar };

struct Register : Field {
  Kind kind = Kind::kVector;
};

struct Immediate : Field {
  int least = 0;
  int most = 0;  // larger ones are reserved

  constexpr int value(std::uint64_t bits) const {
    const int stated = int(of(bits));
    return least < 0 && stated > most ? stated - (1 << width) : stated;
  }
};

struct GroupOperands {
  std::array<const std::byte*, kMaxSources> sources;
  std::array<int, kMaxImmediates> immediates;
  std::byte* result;
};

// A list that a constant can hold.
template <class Item, std::size_t Capacity>
struct Few {
  std::size_t count = 0;
  std::array<Item, Capacity> items{};

  constexpr const Item* begin() const { return items.data(); }
  constexpr const Item* end() const { return items.data() + count; }
};

struct Instruction {
  const char* mnemonic;
  const char* extension;  // as Spike names it: lower case, without the x
  std::uint32_t match;
  std::uint32_t mask;
  unsigned sew;  // or the width of a scalar instruction's operands
  unsigned group_size;
  Register destination;
  Few<Register, kMaxSources> sources;
  Few<Immediate, kMaxImmediates> immediates;
  void (*apply)(const GroupOperands&);

  constexpr bool is_vector() const { return destination.kind != Kind::kScalar; }
  constexpr bool is_masked(std::uint64_t word) const { return is_vector() && !(word >> 25 & 1); }

  constexpr bool has_reserved_immediate(std::uint64_t word) const {
    return std::ranges::any_of(immediates,
                               [&](Immediate each) { return each.value(word) > each.most; });
  }

  constexpr GroupOperands with_immediates(std::uint64_t word) const {
    GroupOperands operands{};
    std::ranges::transform(immediates, operands.immediates.begin(),
                           [&](Immediate each) { return each.value(word); });
    return operands;
  }

  // A scalar instruction's result, sign-extended as a W instruction's is.
  std::int64_t compute(std::uint64_t word, std::span<const std::uint64_t> values) const {
    std::uint64_t result = 0;
    GroupOperands operands = with_immediates(word);
    for (std::size_t i = 0; i < sources.count; ++i) {
      operands.sources[i] = reinterpret_cast<const std::byte*>(&values[i]);
    }
    operands.result = reinterpret_cast<std::byte*>(&result);
    apply(operands);
    return std::int64_t(result << (64 - sew)) >> (64 - sew);
  }

  template <class ScalarName>
  std::string operand_text(std::uint64_t word, ScalarName scalar_name) const {
    const auto name = [&](Register each) -> std::string {
      if (each.kind == Kind::kScalar) return scalar_name(each.of(word));
      return "v" + std::to_string(each.of(word));
    };
    std::string text = name(destination);
    for (const Register source : sources) {
      if (source.low != destination.low) text += ", " + name(source);
    }
    for (const Immediate each : immediates) text += ", " + std::to_string(each.value(word));
    return is_masked(word) ? text + ", v0.t" : text;
  }
};

// A source as the function takes it: like its result if it is as wide, and otherwise as a number.
template <class Group, unsigned Bits>
auto read_source(const std::byte* bytes) {
  std::conditional_t<sizeof(Group) * 8 == Bits, Group, std::uint64_t> value{};
  std::memcpy(&value, bytes, Bits / 8);
  return value;
}

// Calls a function of the semantics header on register bytes.
template <auto Semantics, unsigned ResultBits, std::size_t Immediates, unsigned... SourceBits>
void apply(const GroupOperands& operands) {
  [&]<class Group, class... Parameters, std::size_t... S, std::size_t... I>(
      Group (*semantics)(Parameters...), std::index_sequence<S...>, std::index_sequence<I...>) {
    static_assert(sizeof(Group) * 8 == ResultBits, "the description has another group width");
    static_assert(sizeof...(Parameters) == sizeof...(S) + sizeof...(I),
                  "the function must take each source, and then each immediate");
    const Group result = semantics(read_source<Group, SourceBits>(operands.sources[S])...,
                                   operands.immediates[I]...);
    std::memcpy(operands.result, &result, sizeof(Group));
  }(Semantics, std::make_index_sequence<sizeof...(SourceBits)>(),
    std::make_index_sequence<Immediates>());
}

}  // namespace snowrv
