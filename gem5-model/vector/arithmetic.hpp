// What every instruction of the vector pipe shares: legality, and how it becomes micro-ops.
#pragma once

#include "encoding.hpp"

namespace snowrv::rvv {

struct Source : Operand {
  // The elements that a span of the result needs. Without it, the same span.
  std::function<Span(Span)> reach = {};
  bool must_not_overlap = false;
};

struct Arithmetic {
  std::string text;
  Operand result;
  std::vector<Source> sources = {};
  std::optional<unsigned> scalar_source = {};
  unsigned group = 1;  // elements that are computed together
  bool masked = false;
  bool takes_squared_time = false;
  // A custom instruction may have state registers. With those, it need not write `result`.
  std::vector<unsigned> state_sources = {};
  std::vector<unsigned> state_results = {};
  bool writes_result = true;
  // Computes the element or the group that starts at that index.
  std::function<void(State&, unsigned)> compute = {};
};

// One micro-op for each register of the result that holds part of the body.
std::optional<Cracked> crack_arithmetic(const Context& it, const Arithmetic& instruction);

// Puts idle micro-ops before `work`, so that the whole holds the pipe for `cycles`.
std::vector<MicroOp> fill_cycles(std::vector<MicroOp> work, unsigned cycles);

// The operand that the vs1 field names: an element, a scalar or an immediate.
struct SecondOperand {
  Context it;
  bool is_unsigned = false;

  char letter() const { return "vvvixfx"[it.funct3()]; }
  bool is_vector() const { return letter() == 'v'; }
  unsigned scalar() const { return it.vs1() + (letter() == 'f' ? kFirstFloat : 0); }
  std::int64_t immediate() const;
  std::string text() const;
  void add_to(Arithmetic& instruction) const;
  std::uint64_t get(State& state, unsigned index) const;
};

inline std::string mask_text(const Context& it) { return it.masked() ? "v0.t" : ""; }

constexpr std::uint64_t low_bits(std::uint64_t value, unsigned bits) {
  return value << (64 - bits) >> (64 - bits);
}

constexpr std::int64_t sign_extend(std::uint64_t value, unsigned bits) {
  return std::int64_t(value << (64 - bits)) >> (64 - bits);
}

// A floating-point value that is narrower than its register has ones above it, or counts as NaN.
constexpr std::uint64_t boxed(std::uint64_t value, unsigned bits) {
  return value | ~low_bits(~std::uint64_t{0}, bits);
}

constexpr std::uint64_t unboxed(std::uint64_t value, unsigned bits) {
  const std::uint64_t not_a_number = bits == 16 ? 0x7E00 : 0x7FC00000;
  return boxed(value, bits) == value ? low_bits(value, bits) : not_a_number;
}

}  // namespace snowrv::rvv
