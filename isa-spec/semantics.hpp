// What each instruction computes, as a pure function on one element group, or on scalar words.
//
// A function takes its sources in assembly order, then its immediates. Legality, vl, vstart
// and masking are the caller's job. The manual quotes these functions as each "Operation".
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace snow {

static_assert(std::endian::native == std::endian::little, "groups are copied from registers");

using Word = std::uint32_t;
using Group128 = std::array<Word, 4>;
using Group256 = std::array<Group128, 2>;

// Field arithmetic. A modulus includes its leading term.

constexpr Word times_x(Word value, Word modulus) {
  const Word shifted = value << 1;
  return shifted >= std::bit_floor(modulus) ? shifted ^ modulus : shifted;
}

constexpr Word over_x(Word value, Word modulus) {
  return (value & 1 ? value ^ modulus : value) >> 1;
}

constexpr Word multiply(Word a, Word b, Word modulus) {
  Word product = 0;
  for (; b != 0; b >>= 1, a = times_x(a, modulus)) {
    if (b & 1) product ^= a;
  }
  return product;
}

constexpr Word power(Word base, unsigned exponent, Word modulus) {
  Word result = 1;
  for (; exponent != 0; exponent >>= 1, base = multiply(base, base, modulus)) {
    if (exponent & 1) result = multiply(result, base, modulus);
  }
  return result;
}

constexpr Word byte(Word word, unsigned index) { return (word >> (8 * index)) & 0xFF; }

// S-box layers.

struct SboxLayer {
  Word modulus;
  std::array<std::uint8_t, 256> sbox;

  // What one substituted byte adds to the column, when that is mixed with the circulant (2 3 1 1).
  constexpr Word part(Word column, unsigned row) const {
    const Word once = sbox[byte(column, row)];
    const Word twice = times_x(once, modulus);
    return std::rotl(twice | once << 8 | once << 16 | (twice ^ once) << 24, int(8 * row));
  }

  constexpr Word operator()(Word column) const {
    return part(column, 0) ^ part(column, 1) ^ part(column, 2) ^ part(column, 3);
  }
};

inline constexpr SboxLayer s1 = [] {
  SboxLayer layer{.modulus = 0x11B, .sbox = {}};
  for (Word x = 0; x < 256; ++x) {
    const auto inverse = std::uint8_t(power(x, 254, layer.modulus));
    layer.sbox[x] = 0x63;
    for (int shift = 0; shift < 5; ++shift) layer.sbox[x] ^= std::rotl(inverse, shift);
  }
  return layer;
}();

inline constexpr SboxLayer s2 = [] {
  SboxLayer layer{.modulus = 0x169, .sbox = {}};
  layer.sbox.fill(0x25);
  for (const unsigned exponent : {1, 9, 13, 15, 33, 41, 45, 47, 49}) {
    // x runs through the powers of 2, which are all the non-zero bytes, and term is x^exponent.
    const Word step = power(2, exponent, layer.modulus);
    Word x = 1, term = 1;
    do {
      layer.sbox[x] ^= term;
      x = times_x(x, layer.modulus);
      term = multiply(term, step, layer.modulus);
    } while (x != 1);
  }
  return layer;
}();

// An AES encryption round with a zero round key.
constexpr Group128 aes_round(const Group128& state) {
  Group128 next{};
  for (unsigned column = 0; column < 4; ++column) {
    Word shifted = 0;
    for (unsigned row = 0; row < 4; ++row) {
      shifted |= byte(state[(column + row) % 4], row) << (8 * row);
    }
    next[column] = s1(shifted);
  }
  return next;
}

// SNOW 3G's parts.

// The byte times four powers of beta, the first of them in the top byte.
template <unsigned... Exponents>
constexpr Word times_beta_powers(Word value) {
  constexpr Word modulus = 0x1A9;
  constexpr std::array factors{power(2, Exponents, modulus)...};
  Word word = 0;
  for (const Word factor : factors) word = word << 8 | multiply(value, factor, modulus);
  return word;
}

constexpr Word times_alpha(Word s) { return s << 8 ^ times_beta_powers<23, 245, 48, 239>(s >> 24); }
constexpr Word over_alpha(Word s) { return s >> 8 ^ times_beta_powers<16, 39, 6, 64>(s & 0xFF); }

struct Fsm {
  Word r1, r2, r3;

  constexpr Word output(Word s15) const { return (s15 + r1) ^ r2; }
  constexpr Fsm clocked(Word s5) const { return {r2 + (r3 ^ s5), s1(r1), s2(r2)}; }
};

constexpr Word feedback(Word s0, Word s2, Word s11) {
  return times_alpha(s0) ^ s2 ^ over_alpha(s11);
}

// Xsnowsdr.

constexpr Group128 vfsm_vv(const Group128& vd, const Group128& vs2, const Group128& vs1) {
  const Word r1 = vd[0], r2 = vd[1], r3 = vd[2], s15 = vs2[2], s5 = vs1[3];
  return {s1(r1), s2(r2), (s15 + r1) ^ r2, r2 + (r3 ^ s5)};
}

constexpr Group128 vshuffle_v(const Group128& vs2) {
  const auto [w, x, y, z] = vs2;
  return {z, w, x, y};
}

constexpr Group128 vlfsr_v(const Group128& vd, const Group128& vs2) {
  const Word v = feedback(vd[1], vd[3], vs2[2]);
  return {v, vd[1], vd[2], vd[3]};
}

constexpr Group128 vlfsr_vv(const Group128& vd, const Group128& vs2, const Group128& vs1) {
  Group128 result = vlfsr_v(vd, vs2);
  result[0] ^= vs1[3];
  return result;
}

constexpr Word vclmul16_vv(Word vs2, Word vs1) {
  Word product = 0;
  for (unsigned bit = 0; bit < 16; ++bit) {
    if (vs1 >> bit & 1) product ^= (vs2 & 0xFFFF) << bit;
  }
  return product;
}

// Xsnowv.

enum Variant : std::uint8_t { kSnowV, kSnowVi, kSnow5G };

constexpr Word add(Word a, Word b, unsigned variant) {
  if (variant != kSnow5G) return a + b;
  return ((a >> 16) + (b >> 16)) << 16 | ((a + b) & 0xFFFF);
}

constexpr Group128 vsigma_v(const Group128& vs2) {
  Group128 transposed{};
  for (unsigned i = 0; i < 4; ++i) {
    for (unsigned j = 0; j < 4; ++j) transposed[i] |= byte(vs2[j], i) << (8 * j);
  }
  return transposed;
}

constexpr Group256 vsvfsm_vv(const Group256& vd, const Group256& vs2, const Group256& vs1,
                             unsigned variant) {
  const auto& [r1, r2] = vs2;
  const Group128 r3 = aes_round(vd[1]), t2 = vs1[0];
  Group128 sum{};
  for (unsigned i = 0; i < 4; ++i) sum[i] = add(r2[i], r3[i] ^ t2[i], variant);
  return {vsigma_v(sum), aes_round(r1)};
}

constexpr Group256 vsvlfsr_vv(const Group256& vs2, const Group256& vs1, unsigned variant) {
  const auto cell = [&](unsigned lfsr, unsigned i) {
    return ((i < 8 ? vs2 : vs1)[lfsr][i % 8 / 2] >> (i % 2 * 16)) & 0xFFFF;
  };
  const auto feedback = [&](unsigned lfsr, unsigned i, unsigned tap, Word modulus) {
    const Word sum = cell(1 - lfsr, i) ^ times_x(cell(lfsr, i), modulus) ^ cell(lfsr, i + tap);
    return variant == kSnowV ? sum ^ over_x(cell(lfsr, i + 8), modulus) : sum;
  };
  Group256 fresh{};
  for (unsigned i = 0; i < 8; ++i) {
    const Word a = variant == kSnowV ? feedback(0, i, 1, 0x1990F) : feedback(0, i, 7, 0x14A6D);
    const Word b = variant == kSnowV ? feedback(1, i, 3, 0x1C963) : feedback(1, i, 8, 0x1CC87);
    fresh[0][i / 2] |= a << (i % 2 * 16);
    fresh[1][i / 2] |= b << (i % 2 * 16);
  }
  return fresh;
}

constexpr Group256 vsvxor_vv(const Group256& vd, const Group256& vs2, const Group256& vs1,
                             unsigned half, unsigned variant) {
  const auto& [r1, r2] = vs2;
  const Group128 t1 = vs1[1];
  Group256 result = vd;
  for (unsigned i = 0; i < 4; ++i) result[half][i] ^= add(r1[i], t1[i], variant) ^ r2[i];
  return result;
}

constexpr Group256 vsvinit_vv(const Group256& vd, const Group256& vs2, const Group256& vs1,
                              unsigned variant) {
  return vsvxor_vv(vsvlfsr_vv(vd, vs1, variant), vs2, vs1, 0, variant);
}

// Xsnow3g, eight clocks of one stream.

using Cells = std::array<Word, 8>;

constexpr Word big_endian(Word w) {
  return byte(w, 0) << 24 | byte(w, 1) << 16 | byte(w, 2) << 8 | byte(w, 3);
}

// The cells s0 to s23 of an LFSR that runs by itself.
constexpr std::array<Word, 24> free_run(const Cells& low, const Cells& high) {
  std::array<Word, 24> s{};
  for (unsigned t = 0; t < 8; ++t) s[t] = low[t], s[t + 8] = high[t];
  for (unsigned t = 0; t < 8; ++t) s[t + 16] = feedback(s[t], s[t + 2], s[t + 11]);
  return s;
}

constexpr Cells v3gfsm_vv(const Cells& vs2, const Cells& vs1) {
  Fsm fsm{vs2[0], vs2[1], vs2[2]};
  for (unsigned t = 0; t < 8; ++t) fsm = fsm.clocked(t < 3 ? vs2[t + 5] : vs1[t - 3]);
  return {fsm.r1, fsm.r2, fsm.r3, 0, 0, vs1[5], vs1[6], vs1[7]};
}

constexpr Cells v3glfsr_vv(const Cells& vs2, const Cells& vs1) {
  const auto s = free_run(vs2, vs1);
  return {s[16], s[17], s[18], s[19], s[20], s[21], s[22], s[23]};
}

constexpr Cells v3ginit_vv(const Cells& vd, const Cells& vs2, const Cells& vs1) {
  auto s = free_run(vd, vs2);  // s16 to s23 are replaced below
  Fsm fsm{vs1[0], vs1[1], vs1[2]};
  Cells fresh{};
  for (unsigned t = 0; t < 8; ++t) {
    fresh[t] = s[t + 16] = feedback(s[t], s[t + 2], s[t + 11]) ^ fsm.output(s[t + 15]);
    fsm = fsm.clocked(s[t + 5]);
  }
  return fresh;
}

constexpr Cells v3gz_vv(const Cells& vd, const Cells& vs2, const Cells& vs1) {
  const auto s = free_run(vd, vs2);
  Fsm fsm{vs1[0], vs1[1], vs1[2]};
  Cells z{};
  for (unsigned t = 1; t <= 8; ++t) {
    fsm = fsm.clocked(s[t + 4]);
    z[t - 1] = big_endian(fsm.output(s[t + 15]) ^ s[t]);
  }
  return z;
}

// Xsnow3g, UIA2's hash.

using Bytes128 = std::array<std::uint8_t, 16>;

constexpr Bytes128 v3ghash_vv(const Bytes128& vd, const Bytes128& vs2, const Bytes128& vs1) {
  Bytes128 result{};
  for (const unsigned block : {0, 8}) {
    std::uint64_t sum = 0, key = 0, product = 0;
    for (unsigned i = block; i < block + 8; ++i) {
      sum = sum << 8 | (vd[i] ^ vs1[i]);
      key = key << 8 | vs2[i];
    }
    for (; key != 0; key >>= 1, sum = sum << 1 ^ (sum >> 63) * 0x1B) product ^= (key & 1) * sum;
    for (unsigned i = 0; i < 8; ++i) result[block + i] = product >> (56 - 8 * i) & 0xFF;
  }
  return result;
}

// Xsnow3g, a stream to a lane.

constexpr Word vlanes1_v(Word vs2) { return s1(vs2); }

constexpr Word vlaner_vv(Word vd, Word vs2, Word vs1) { return vs2 + (s2(vd) ^ vs1); }

constexpr Word vlanef_vv(Word vd, Word vs2, Word vs1) { return (vd + vs2) ^ vs1; }

constexpr Word vlanelfsr_vv(Word vd, Word vs2, Word vs1) { return feedback(vd, vs2, vs1); }

constexpr Word vlanexor_vv(Word vd, Word vs2, Word vs1) { return vd ^ big_endian(vs2 ^ vs1); }

// Xsnow32.

constexpr Word s1word(Word rs1) { return s1(rs1); }

constexpr Word s2word(Word rs1, Word rs2) { return s2(rs1) ^ rs2; }

constexpr Word s2byte(Word rs1, Word rs2, unsigned row) { return rs1 ^ s2.part(rs2, row); }

constexpr Word mulalpha(Word rs1, Word rs2) { return times_alpha(rs1) ^ rs2; }

constexpr Word divalpha(Word rs1, Word rs2) { return over_alpha(rs1) ^ rs2; }

constexpr Word swapxor(Word rs1, Word rs2) { return big_endian(rs1) ^ rs2; }

}  // namespace snow
