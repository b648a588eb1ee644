// Zfa is scalar, but gem5 24.0 lacks it and compilers choose it, so it too runs as a micro-op.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "floats.hpp"

namespace snowrv::rvv {
namespace {

constexpr unsigned kDynamicRounding = 7;

enum Funct5 : std::uint8_t {
  kMinMax = 0x05,
  kRound = 0x08,
  kCompare = 0x14,
  kLoadImmediate = 0x1E
};

unsigned funct5(const Context& it) { return it.field(27, 5); }
unsigned width(const Context& it) { return std::array{32U, 64U, 16U, 0U}[it.field(25, 2)]; }

std::uint64_t constant(unsigned index, unsigned bits) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  // clang-format off
  constexpr double kValues[] = {
    -1, 0, 0x1p-16, 0x1p-15, 0x1p-8, 0x1p-7, 0.0625, 0.125, 0.25, 0.3125, 0.375, 0.4375, 0.5, 0.625,
    0.75, 0.875, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 8, 16, 128, 256, 0x1p15, 0x1p16, kInfinity,
    std::numeric_limits<double>::quiet_NaN()};
  // clang-format on
  if (index == 1)
    return std::uint64_t{1} << (bits == 16 ? 10 : bits == 32 ? 23 : 52);  // least normal
  const Float value{std::bit_cast<std::uint64_t>(kValues[index]), 64};
  return converted(bits == 16 ? converted(value, 32) : value, bits).value;
}

std::uint64_t compute(const Context& it, Float x, Float y) {
  const unsigned bits = x.bits;
  const bool odd = it.funct3() % 2;
  switch (funct5(it)) {
    case kMinMax:
      if (SOFTFLOAT(bits, f, _eq, x, x) && SOFTFLOAT(bits, f, _eq, y, y)) {
        return odd ? SOFTFLOAT(bits, f, _max, x, y) : SOFTFLOAT(bits, f, _min, x, y);
      }
      return SOFTFLOAT(bits, f, _add, x, y);  // the canonical NaN
    case kRound:
      return SOFTFLOAT(bits, f, _roundToInt, x, softfloat_roundingMode, it.vs2() % 2);
    default:
      return odd ? SOFTFLOAT(bits, f, _lt_quiet, x, y) : SOFTFLOAT(bits, f, _le_quiet, x, y);
  }
}

}  // namespace

bool is_zfa(const Context& it) {
  const unsigned kind = funct5(it);
  return it.opcode() == kFloatOpcode && width(it) != 0 &&
         ((kind == kMinMax && it.funct3() / 2 == 1) || (kind == kRound && it.vs2() / 2 == 2) ||
          (kind == kCompare && it.funct3() / 2 == 2) ||
          (kind == kLoadImmediate && it.vs2() == 1 && it.funct3() == 0));
}

std::optional<Cracked> crack_zfa(const Context& it) {
  const unsigned kind = funct5(it), bits = width(it);
  MicroOp micro_op{.scalar_results = {it.vd() + (kind == kCompare ? 0 : kFirstFloat)},
                   .is_scalar = true};
  if (kind != kLoadImmediate) micro_op.scalar_sources = {kFirstFloat + it.vs1()};
  if (kind == kMinMax || kind == kCompare)
    micro_op.scalar_sources.push_back(kFirstFloat + it.vs2());
  micro_op.compute = [=](State& state) {
    const unsigned stated = kind == kRound ? it.funct3() : 0;
    const Float x{unboxed(state.scalars[0], bits), bits}, y{unboxed(state.scalars[1], bits), bits};
    const std::uint64_t result = with_rounding(
        state, stated == kDynamicRounding ? state.float_rounding : stated,
        [&] { return kind == kLoadImmediate ? constant(it.vs1(), bits) : compute(it, x, y); });
    if (kind == kLoadImmediate) state.float_flags = 0;
    state.scalar_results[0] = kind == kCompare ? result : boxed(result, bits);
  };
  return Cracked{"", {micro_op}};
}

}  // namespace snowrv::rvv
