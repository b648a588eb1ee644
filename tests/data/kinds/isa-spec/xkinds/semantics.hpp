#include <array>
#include <bit>
#include <cstdint>

namespace acme {

using Word = std::uint32_t;
using Long = std::uint64_t;
using Words = std::array<Word, 4>;
using Pair = std::array<Long, 2>;
using Longs = std::array<Long, 4>;
using Bytes = std::array<std::uint8_t, 32>;

constexpr Word radd(Word rs1, Word rs2) { return rs1 + 2 * rs2; }

constexpr Word rrol(Word rs1, Word rs2, int amount) { return std::rotl(rs1 ^ rs2, amount); }

constexpr Word racc(Word rd, Word rs1, unsigned shamt) { return rd - (rs1 << shamt); }

constexpr Long rwide(Long rs1, Long rs2) { return rs1 * rs2 + 1; }

constexpr Word imul(Word rs1, int imm12) { return rs1 * imm12; }

constexpr Word vmix_vx(Word vs2, Word rs1) { return 3 * vs2 + rs1; }

constexpr Word vmix_vi(Word vs2, int simm5) { return 3 * vs2 + simm5; }

constexpr Words vmix_vs(Words vd, const Words& vs2) {
  for (unsigned i = 0; i < 4; ++i) vd[i] = 3 * vd[i] + vs2[3 - i];
  return vd;
}

constexpr Pair vwide_vx(const Pair& vd, const Pair& vs2, Long rs1) {
  return {vd[0] + vs2[1] + rs1, vd[1] + vs2[0] + rs1};
}

constexpr Bytes vpick_vi(const Bytes& vs2, unsigned uimm5) {
  Bytes result{};
  for (unsigned i = 0; i < 32; ++i) result[i] = vs2[i ^ uimm5];
  return result;
}

constexpr Longs vkey_vs(const Longs& vs2, Longs vs1) {
  for (unsigned i = 0; i < 4; ++i) vs1[i] -= vs2[i];
  return vs1;
}

}  // namespace acme
