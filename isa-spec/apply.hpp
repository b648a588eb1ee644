// Calls an instruction's function on bytes. The simulators and the hardware all call it this way.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace snowrv {

// An integer with twice the bits, for an instruction that has several SEWs.
template <class Element, class Narrow, class Middle, class Broad>
using BySize = std::conditional_t<sizeof(Element) == 1, Narrow,
                                  std::conditional_t<sizeof(Element) == 2, Middle, Broad>>;
template <class Element>
using Wide = std::conditional_t<std::is_signed_v<Element>,
                                BySize<Element, std::int16_t, std::int32_t, std::int64_t>,
                                BySize<Element, std::uint16_t, std::uint32_t, std::uint64_t>>;

inline constexpr std::size_t kMaxInputs = 12;

// Each parameter that is read, in order. The results lie one after another.
using Inputs = std::array<const std::byte*, kMaxInputs>;
using Apply = void (*)(const Inputs&, std::byte* results);

inline constexpr int kNowhere = -1;

struct Parameter {
  unsigned bits;  // with none, it is an immediate, which comes as an int
  int input;      // its place among the inputs
  int offset;     // of its new value, in bytes among the results
};

// One whose type has another size than its operand gets a number.
template <class Declared, Parameter kParameter>
auto read_argument(const Inputs& inputs) {
  using Plain = std::remove_cvref_t<Declared>;
  using Number = std::conditional_t<kParameter.bits == 0, int, std::uint64_t>;
  std::conditional_t<sizeof(Plain) * 8 == kParameter.bits, Plain, Number> value{};
  static_assert(kParameter.bits <= sizeof value * 8,
                "a parameter has another size than its operand");
  if constexpr (kParameter.input != kNowhere) {
    std::memcpy(&value, inputs[kParameter.input],
                kParameter.bits ? kParameter.bits / 8 : sizeof(int));
  }
  return value;
}

template <Parameter kParameter, class Argument>
void write_argument([[maybe_unused]] const Argument& argument,
                    [[maybe_unused]] std::byte* results) {
  if constexpr (kParameter.offset != kNowhere) {
    std::memcpy(results + kParameter.offset, &argument, sizeof argument);
  }
}

template <auto kFunction, unsigned kResultBits, Parameter... kParameters>
class Call {
 public:
  static void apply(const Inputs& inputs, std::byte* results) { read(kFunction, inputs, results); }

 private:
  template <class Result, class... Declared>
  static void read(Result (*)(Declared...), const Inputs& inputs, std::byte* results) {
    static_assert(sizeof...(Declared) == sizeof...(kParameters),
                  "the function must take each source, and then each immediate");
    run(results, read_argument<Declared, kParameters>(inputs)...);
  }

  template <class... Arguments>
  static void run(std::byte* results, Arguments... arguments) {
    if constexpr (kResultBits == 0) {
      kFunction(arguments...);
    } else {
      const auto result = kFunction(arguments...);
      static_assert(sizeof result * 8 == kResultBits, "the description has another group width");
      std::memcpy(results, &result, sizeof result);
    }
    (write_argument<kParameters>(arguments, results), ...);
  }
};

// A unit for several SEWs is as wide as the widest, and so holds several groups of a narrower one.
// Each input has a stride, in bytes; it is 0 if all groups share that input.
template <Apply kApply, std::size_t kGroups, std::size_t kResultBytes, std::size_t... kStrides>
void in_lanes(const Inputs& inputs, std::byte* results) {
  for (std::size_t group = 0; group < kGroups; ++group) {
    Inputs own = inputs;
    std::size_t input = 0;
    ((own[input++] += group * kStrides), ...);
    kApply(own, results + group * kResultBytes);
  }
}

// One more input chooses among them.
template <std::size_t kInput, Apply... kApplies>
void by_sew(const Inputs& inputs, std::byte* results) {
  int choice = 0, next = 0;
  std::memcpy(&choice, inputs[kInput], sizeof choice);
  ((choice == next++ ? kApplies(inputs, results) : void()), ...);
}

}  // namespace snowrv
