// Instructions that apply one operation to each element, or fold it over them, as rows of a table.
#pragma once

#include <span>
#include <string_view>

#include "arithmetic.hpp"

namespace snowrv::rvv {

using Value = std::uint64_t;

// One element's operands, zero-extended: vs2, the second operand and the old vd.
struct Inputs {
  Value a, b, d;
  unsigned a_bits, b_bits, d_bits;
  bool carry;
  State& state;
};

enum Shape : std::uint16_t {
  kPlain = 0,
  kUnsigned = 1 << 0,  // its immediate
  kWideResult = 1 << 1,
  kWideSource = 1 << 2,  // vs2
  kMaskResult = 1 << 3,
  kMaskSources = 1 << 4,
  kAccumulate = 1 << 5,
  kCarry = 1 << 6,  // v0 is an operand, and no element is inactive
  kReduce = 1 << 7,
  kUnary = 1 << 8,      // the vs1 field is part of the opcode
  kExtension = 1 << 9,  // and says how much narrower vs2 is
  kSew8 = 1 << 10,      // a conversion that needs no floating point of SEW bits
};

struct Row {
  std::string_view stem;
  unsigned funct6;
  std::string_view
      forms;  // of the second operand: v, x and i in OPI; V and X in OPM; F and f in OPF
  unsigned shape;
  Value (*compute)(const Inputs&);
  unsigned vs1 = 0;

  bool is(Shape trait) const { return shape & trait; }
};

const Row* find_row(const Context& it, std::span<const Row> rows);

std::optional<Cracked> crack_row(const Context& it, const Row& row);

}  // namespace snowrv::rvv
