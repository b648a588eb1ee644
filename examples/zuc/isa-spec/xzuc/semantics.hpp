// What each instruction does to one element group. ZUC itself is defined by 3GPP TS 35.222.
#include <array>
#include <bit>
#include <cstdint>

namespace zuc {

using snow::big_endian;
using snow::byte;
using snow::Word;
using Group = std::array<Word, 8>;

inline constexpr auto s0 = [] {
  // Entry 0 of each round's function is its lowest nibble.
  const auto look_up = [](std::uint64_t entries, Word x) { return Word(entries >> 4 * x) & 15; };
  std::array<std::uint8_t, 256> box{};
  for (Word x = 0; x < 256; ++x) {
    const Word middle = x >> 4 ^ look_up(0x9357C040A2FFE0F9, x & 15);
    const Word low = (x & 15) ^ look_up(0x293FAE1B4C0756D8, middle);
    const Word high = middle ^ look_up(0xDC905D33FAD06A62, low);
    box[x] = std::rotl(std::uint8_t(high << 4 | low), 5);
  }
  return box;
}();

inline constexpr auto s1 = [] {
  constexpr Group columns{0x97, 0x3E, 0x6D, 0xCB, 0xEE, 0xDD, 0xBB, 0x77};
  std::array<std::uint8_t, 256> box{};
  for (Word x = 0; x < 256; ++x) {
    const Word inverse = snow::power(x, 254, 0x18B);
    box[x] = 0x55;
    for (unsigned bit = 0; bit < 8; ++bit) box[x] ^= (inverse >> bit & 1) * columns[bit];
  }
  return box;
}();

// L1 or L2, and then the S-boxes.
template <int... Rotations>
constexpr Word mix(Word word) {
  const Word x = (word ^ ... ^ std::rotl(word, Rotations));
  return Word{s0[byte(x, 3)]} << 24 | s1[byte(x, 2)] << 16 | s0[byte(x, 1)] << 8 | s1[byte(x, 0)];
}

inline constexpr Word kPrime = 0x7FFFFFFF;
using Cells = std::array<Word, 20>;

// Carries wrap around, so a multiple of the prime comes out as the prime, as ZUC requires.
constexpr Word feedback(const Cells& s, unsigned t, Word extra) {
  const auto term = [&](unsigned tap, unsigned shift) {
    return std::uint64_t{s[t + tap]} << shift;
  };
  auto sum = term(15, 15) + term(13, 17) + term(10, 21) + term(4, 20) + term(0, 8) + s[t] + extra;
  for (int fold = 0; fold < 2; ++fold) sum = (sum & kPrime) + (sum >> 31);
  return Word(sum);
}

// The bit reorganisation. At clock t, X1, X2 and X3 are halves() at t + 9, t + 5 and t.
constexpr Word x0(const Cells& s, unsigned t) {
  return s[t + 15] >> 15 << 16 | (s[t + 14] & 0xFFFF);
}
constexpr Word halves(const Cells& s, unsigned i) { return s[i + 2] << 16 | s[i] >> 15; }

enum Mode : std::uint8_t { kFirst, kInitial, kKeystream };
enum Part : std::uint8_t { kCells, kFsm };

constexpr Group vclock_vv(const Group& vd, const Group& vs2, const Group& vs1, unsigned part,
                          unsigned mode) {
  Cells s{};
  for (unsigned i = 0; i < 16; ++i) s[i] = (i & 4 ? vs2 : vd)[i / 8 * 4 + i % 4] & kPrime;
  Word w = vs1[4], w1 = vs1[5], w2 = vs1[6];
  if (mode == kFirst) w = x0(s, 0), w1 = halves(s, 9), w2 = halves(s, 5);
  std::array<Word, 4> z{};
  for (unsigned t = 1; t <= 4; ++t) {
    s[t + 15] = feedback(s, t - 1, mode == kKeystream ? 0 : w >> 1);
    const Word r1 = mix<2, 10, 18, 24>(w1 << 16 | w2 >> 16);
    const Word r2 = mix<8, 14, 22, 30>(w2 << 16 | w1 >> 16);
    w = (x0(s, t) ^ r1) + r2, w1 = r1 + halves(s, t + 9), w2 = r2 ^ halves(s, t + 5);
    z[t - 1] = big_endian(w ^ halves(s, t));
  }
  if (part == kFsm) return {z[0], z[1], z[2], z[3], w, w1, w2, 0};
  return {s[8], s[9], s[10], s[11], s[16], s[17], s[18], s[19]};
}

constexpr Group vhash_vv(const Group& vd, const Group& vs2, const Group& vs1) {
  Word sum = big_endian(vd[0]);
  for (unsigned i = 0; i < 4; ++i) {
    const Word earlier = big_endian(i == 0 ? vd[1] : vs1[i - 1]), message = big_endian(vs1[i]);
    const std::uint64_t z = big_endian(vs2[i]);
    for (unsigned bit = 0; bit < 32; ++bit) {
      if (message << bit >> 31) sum ^= Word(z << bit);
      if (earlier << bit >> 31) sum ^= Word(z << bit >> 32);
    }
  }
  return {big_endian(sum), vs1[3], 0, 0, 0, 0, 0, 0};
}

}  // namespace zuc
