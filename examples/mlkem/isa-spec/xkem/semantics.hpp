#include <array>
#include <bit>
#include <cstdint>

namespace kem {

using Word = std::uint32_t;
using Lane = std::uint64_t;
using Lanes = std::array<Lane, 32>;

inline constexpr Word kModulus = 3329;
inline constexpr Word kCoefficient = 0xFFF;  // its bits

constexpr Word reduced_once(Word x) { return (x < kModulus ? x : x - kModulus) & kCoefficient; }

// The NTT's butterfly. With t = rs1 × rs2, it gives rd + t and rd − t, modulo 3329. Each operand
// is a number below that, in its low twelve bits.
constexpr void butterfly(Word& rd, Word& rs1, Word rs2) {
  const Word a = rd & kCoefficient;
  const Word t = (rs1 & kCoefficient) * (rs2 & kCoefficient) % kModulus & kCoefficient;
  rd = reduced_once(a + t);
  rs1 = (a < t ? a - t + kModulus : a - t) & kCoefficient;
}

// A butterfly in each half of rd and rs1. Neighbouring coefficients always share their rs2.
constexpr void butterflies(Word& rd, Word& rs1, Word rs2) {
  Word a = rd >> 16, b = rs1 >> 16;
  butterfly(a, b, rs2);
  butterfly(rd, rs1, rs2);
  rd |= a << 16;
  rs1 |= b << 16;
}

// Loads the word at rs1, and moves rs1 to the next one.
constexpr Word lwpi(Word& rs1, Word loaded) {
  rs1 += 4;
  return loaded;
}

// One round of Keccak-f[1600] on lanes 0 to 24, with its constant in rs1. The others become zero.
constexpr Lanes vkeccak_vx(const Lanes& vs2, Lane rs1) {
  std::array<Lane, 5> parity{};
  for (unsigned i = 0; i < 25; ++i) parity[i % 5] ^= vs2[i];
  const auto theta = [&](unsigned x, unsigned y) {
    return vs2[x + 5 * y] ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
  };

  // Rho and pi follow one path through every lane but the first.
  std::array<Lane, 25> moved{theta(0, 0)};
  for (unsigned step = 0, x = 1, y = 0; step < 24; ++step) {
    const unsigned next_y = (2 * x + 3 * y) % 5;
    moved[y + 5 * next_y] = std::rotl(theta(x, y), int((step + 1) * (step + 2) / 2 % 64));
    x = y, y = next_y;
  }

  Lanes result{rs1};
  for (unsigned i = 0; i < 25; ++i) {
    const unsigned row = i - i % 5;
    result[i] ^= moved[i] ^ (~moved[row + (i + 1) % 5] & moved[row + (i + 2) % 5]);
  }
  return result;
}

}  // namespace kem
