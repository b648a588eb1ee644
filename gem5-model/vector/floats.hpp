// Floating point of 16, 32 or 64 bits, by Berkeley SoftFloat, which gem5 and Spike both carry.
#pragma once

#include <softfloat.h>

#include <bit>

#include "arithmetic.hpp"

namespace snowrv::rvv {

struct Float {
  std::uint64_t value;
  unsigned bits;

  std::uint64_t sign_bit() const { return std::uint64_t{1} << (bits - 1); }
  bool negative() const { return value & sign_bit(); }
  Float with_sign(bool minus) const {
    return {minus ? value | sign_bit() : value & ~sign_bit(), bits};
  }
  Float operator-() const { return with_sign(!negative()); }

  // SoftFloat's own types.
  operator float16_t() const { return {std::uint16_t(value)}; }
  operator float32_t() const { return {std::uint32_t(value)}; }
  operator float64_t() const { return {value}; }
};

// The result of SoftFloat's routine for that width: with (32, f, _add), that of f32_add.
#define SOFTFLOAT(bits, prefix, suffix, ...)                 \
  ((bits) == 16   ? bits_of(prefix##16##suffix(__VA_ARGS__)) \
   : (bits) == 32 ? bits_of(prefix##32##suffix(__VA_ARGS__)) \
                  : bits_of(prefix##64##suffix(__VA_ARGS__)))

std::uint64_t bits_of(auto result) {
  if constexpr (requires { result.v; }) {
    return result.v;
  } else {
    return result;
  }
}

// To the same width, to twice it or to half of it.
inline Float converted(Float from, unsigned bits) {
  if (bits == from.bits) return from;
  if (from.bits == 32) return {bits == 16 ? f32_to_f16(from).v : f32_to_f64(from).v, bits};
  return {from.bits == 16 ? f16_to_f32(from).v : f64_to_f32(from).v, bits};
}

// Gives `compute` that rounding mode, and keeps the exceptions that it raises.
std::uint64_t with_rounding(State& state, unsigned mode, auto compute) {
  softfloat_roundingMode = mode, softfloat_exceptionFlags = 0;
  const std::uint64_t result = compute();
  state.float_flags |= softfloat_exceptionFlags;
  softfloat_exceptionFlags = 0;  // gem5's own instructions expect none
  return result;
}

}  // namespace snowrv::rvv
