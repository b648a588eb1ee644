#include <array>
#include <bit>
#include <cstdint>

namespace form {

using Word = std::uint32_t;
using Long = std::uint64_t;
using Pair = std::array<Word, 2>;
using Words = std::array<Word, 4>;
using Lanes = std::array<Long, 32>;

struct Ring {
  Word oldest, middle, newest;
};

// Three sources, of which one is the destination.
constexpr Word into(Word rd, Word rs1, Word rs2) { return rd + (rs1 ^ 2 * rs2); }

// Three sources besides the destination.
constexpr Word three(Word rs1, Word rs2, Word rs3) { return rs1 + (2 * rs2 ^ 4 * rs3); }

// Two results.
constexpr void fly(Word& rd, Word& rs1, Word rs2) {
  const Word turned = rs1 ^ rs2;
  rs1 = rd - turned;
  rd += turned;
}

// Pairs.
constexpr Pair twin(const Pair& rs1, Word rs2) { return {rs1[1] + rs2, rs1[0] ^ rs2}; }

// Floating-point registers: the first, with the sign of the product.
constexpr float sign(float frs1, float frs2) {
  return std::bit_cast<float>(std::bit_cast<Word>(frs1) ^ (std::bit_cast<Word>(frs2) & 1U << 31));
}

// From a floating-point register to an integer one.
constexpr Long bits(double frs1, Long rs2) { return std::bit_cast<Long>(frs1) ^ 2 * rs2; }

// State that is read and written.
constexpr Word push(Word rs1, Ring& ring) {
  const Word oldest = ring.oldest;
  ring = {ring.middle, ring.newest, oldest + rs1};
  return oldest;
}

// State that is only read, and no register.
constexpr Word peek(const Ring& ring, Word total) { return ring.newest ^ total; }

// A load with post-increment.
constexpr Word lhpi(std::uintptr_t& rs1, int simm5, std::int16_t loaded) {
  rs1 += simm5;
  return loaded;
}

// A load with its own address, and arithmetic on the way.
constexpr Word lwx(std::uintptr_t rs1, Word rs2, std::uintptr_t& address, Word loaded) {
  address = rs1 + std::uintptr_t{rs2 % 16} * 4;
  return loaded ^ rs2;
}

// A load into state.
constexpr void lsum(std::uintptr_t& rs1, Word loaded, Word& total) {
  total += loaded;
  rs1 += 4;
}

// A store with post-increment.
constexpr void swpi(std::uintptr_t& rs1, Word rs2, Word& stored) {
  stored = std::rotl(rs2, 8);
  rs1 += 4;
}

// Widening, at three SEWs.
template <class Element>
constexpr snowrv::Wide<Element> vwadd_vv(snowrv::Wide<Element> vd, Element vs2, Element vs1) {
  return vd + (snowrv::Wide<Element>{vs2} << 4 ^ vs1);
}

// Narrowing.
constexpr std::uint16_t vnarrow_vx(Word vs2, std::uint16_t rs1) { return vs2 >> 12 ^ rs1; }

// Every SEW.
template <class Element>
constexpr Element vany_vv(Element vs2, Element vs1) {
  return std::rotl(vs2, 1) + vs1;
}

// A group of 2,048 bits.
constexpr Lanes vturn_v(const Lanes& vs2) {
  Lanes result{};
  for (unsigned i = 0; i < 32; ++i) result[i] = vs2[(i + 1) % 32] ^ i;
  return result;
}

// From state to a vector. Each group gets the state that the one before it leaves.
constexpr Words vstream_v(Ring& ring) { return {ring.middle, ring.newest, 7, push(1, ring)}; }

// From a vector to state.
constexpr void vfeed_v(const Words& vs2, Word& total) {
  total = std::rotl(total, 1) ^ vs2[0] ^ vs2[3];
}

}  // namespace form
