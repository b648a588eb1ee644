// Instructions that `snowrv discover` found. Edit them as you would your own.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "constants.hpp"

namespace found {

using Word = std::uint32_t;

// The XOR of one column for each bit that is set. In hardware that is only XORs.
template <class Result, std::size_t kBits>
constexpr Result linear(std::uint64_t bits, const std::array<Result, kBits>& columns) {
  Result result = 0;
  for (std::size_t i = 0; i < kBits; ++i) result ^= (bits >> i & 1) ? columns[i] : 0;
  return result;
}

// Its groups of bits in the opposite order.
template <std::size_t kGroup, class Value>
constexpr Value reversed(Value value) {
  Value result = 0;
  for (std::size_t low = 0; low < 8 * sizeof value; low += kGroup) {
    result = result << kGroup | (value >> low) % (1 << kGroup);
  }
  return result;
}

// Looks up a table and XORs.
// From snow3g_plain.c:17, 24.
constexpr Word s2_xor(Word rs1, Word rs2) {
  return rs2 ^ s2_table0[rs1 & 0xFF] ^ s2_table1[(rs1 >> 8) & 0xFF] ^
      s2_table2[(rs1 >> 16) & 0xFF] ^ s2_table3[rs1 >> 24];
}

// Looks up a table and XORs.
// From snow3g_plain.c:17.
constexpr Word s1_xor(Word rs1) {
  return s1_table0[rs1 & 0xFF] ^ s1_table1[(rs1 >> 8) & 0xFF] ^ s1_table2[(rs1 >> 16) & 0xFF] ^
      s1_table3[rs1 >> 24];
}

// Looks up a table and XORs.
// From snow3g_plain.c:30.
constexpr Word divalpha_xor(Word rs1, Word rs2) {
  return linear(rs1 >> 24, mul_alpha_columns) ^ linear(rs2 & 0xFF, div_alpha_columns) ^
      (rs1 << 8) ^ (rs2 >> 8);
}

// XORs and reverses.
// From snow3g_plain.c:49.
constexpr Word xor_swap(Word rs1, Word rs2) {
  return reversed<8>(rs1 ^ rs2);
}

}  // namespace found
