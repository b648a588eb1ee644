// What each block of units.toml must compute. Instructions have the semantics header's functions.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "semantics.hpp"

namespace expected {

using snow::Group128;
using snow::Word;
using Wide = unsigned __int128;

inline Word s1(Word x) { return snow::s1(x); }
inline Word s2(Word x) { return snow::s2(x); }
inline std::uint8_t sbox_aes(std::uint8_t x) { return snow::s1.sbox[x]; }
inline std::uint8_t sbox_sq(std::uint8_t x) { return snow::s2.sbox[x]; }
inline Word clmul16(Word a, Word b) { return snow::vclmul16_vv(a, b); }
inline Word add_xor(Word a, Word b, Word c) { return snow::vlanef_vv(a, b, c); }
inline Word mul_alpha(std::uint8_t x) { return snow::times_alpha(Word{x} << 24); }
inline Word div_alpha(std::uint8_t x) { return snow::over_alpha(x); }

inline std::uint64_t mac(std::int16_t a, std::int16_t b, std::uint64_t accumulator) {
  return (accumulator + std::int64_t{a} * b) % (std::uint64_t{1} << 40);
}

inline Group128 aes_round(Group128 state, Group128 key) {
  Group128 result = snow::aes_round(state);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] ^= key[i];
  return result;
}

inline Wide clmul64(std::uint64_t a, std::uint64_t b) {
  Wide product = 0;
  for (Wide shifted = a; b != 0; b >>= 1, shifted <<= 1) product ^= b & 1 ? shifted : 0;
  return product;
}

inline std::uint64_t clmul32(Word a, Word b) { return clmul64(a, b); }

inline Word aes32(Word sum, Word column, std::uint8_t row) {
  return sum ^ snow::s1.part(column, row % 4);
}

inline std::uint64_t aes64(std::uint64_t low, std::uint64_t high) {
  const Group128 next = snow::aes_round(std::bit_cast<Group128>(Wide{high} << 64 | low));
  return std::uint64_t{next[1]} << 32 | next[0];
}

inline Wide ghash(Wide y, Wide x, Wide h) {
  Wide product = 0;
  for (Wide sum = y ^ x; sum != 0; sum >>= 1, h = h << 1 ^ (h >> 127 ? 0x87 : 0)) {
    product ^= sum & 1 ? h : 0;
  }
  return product;
}

}  // namespace expected
