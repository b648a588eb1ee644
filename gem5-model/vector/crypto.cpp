// Zvkg, and the encrypting rounds of Zvkned.
#include <cstring>

#include "arithmetic.hpp"
#include "semantics.hpp"

namespace snowrv::rvv {
namespace {

using Block = snow::Group128;

constexpr unsigned kSew = 32, kGroup = 4;

Block operator^(Block a, const Block& b) {
  for (unsigned i = 0; i < kGroup; ++i) a[i] ^= b[i];
  return a;
}

Block get_block(State& state, unsigned reg, unsigned element) {
  Block block;
  for (unsigned i = 0; i < kGroup; ++i) block[i] = state.get(reg, kSew, element + i);
  return block;
}

Block last_round(const Block& state) {
  Block next{};
  for (unsigned column = 0; column < 4; ++column) {
    for (unsigned row = 0; row < 4; ++row) {
      next[column] |= snow::Word{snow::s1.sbox[snow::byte(state[(column + row) % 4], row)]}
                      << 8 * row;
    }
  }
  return next;
}

// In GCM's order, x^0 is the top bit of byte 0.
Block ghash_multiply(const Block& a, const Block& b) {
  using Bytes = std::array<std::uint8_t, 16>;
  const auto factor = std::bit_cast<Bytes>(a);
  auto multiple = std::bit_cast<Bytes>(b);
  Block product{};
  for (unsigned bit = 0; bit < 128; ++bit) {
    if (factor[bit / 8] << bit % 8 & 0x80) product = product ^ std::bit_cast<Block>(multiple);
    std::uint8_t carry = multiple.back() & 1 ? 0xE1 : 0;
    for (std::uint8_t& byte : multiple) {
      const std::uint8_t next_carry = byte << 7;
      byte = byte >> 1 ^ carry;
      carry = next_carry;
    }
  }
  return product;
}

struct Row {
  const char* mnemonic;
  unsigned funct6;
  std::optional<unsigned> vs1;  // if it is part of the opcode
  const char* timing_class;
  Block (*compute)(Block vd, Block vs2, Block vs1);
};

constexpr unsigned kOneKeyForAll = 0x29;
constexpr auto kMiddleRound = [](Block vd, Block key, Block) { return snow::aes_round(vd) ^ key; };
constexpr auto kLastRound = [](Block vd, Block key, Block) { return last_round(vd) ^ key; };

// clang-format off
constexpr Row kRows[] = {
  {"vaesem.vv", 0x28,          2,  "vector.aes",   kMiddleRound},
  {"vaesem.vs", kOneKeyForAll, 2,  "vector.aes",   kMiddleRound},
  {"vaesef.vv", 0x28,          3,  "vector.aes",   kLastRound},
  {"vaesef.vs", kOneKeyForAll, 3,  "vector.aes",   kLastRound},
  {"vaesz.vs",  kOneKeyForAll, 7,  "vector.aes",   [](Block vd, Block key, Block) { return vd ^ key; }},
  {"vgmul.vv",  0x28,          17, "vector.ghash", [](Block vd, Block key, Block) { return ghash_multiply(vd, key); }},
  {"vghsh.vv",  0x2C,          {}, "vector.ghash", [](Block vd, Block key, Block text) { return ghash_multiply(vd ^ text, key); }},
};
// clang-format on

std::optional<Cracked> crack_row(const Context& it, const Row& row) {
  const bool one_key = row.funct6 == kOneKeyForAll;
  Arithmetic instruction{
      .text = assembly(row.mnemonic, {vector_name(it.vd()), vector_name(it.vs2()),
                                      row.vs1 ? "" : vector_name(it.vs1())}),
      .timing_class = row.timing_class,
      .result = {it.vd(), kSew},
      .sources = {{{it.vd(), kSew}}, {{it.vs2(), kSew}}},
      .group = kGroup};
  // The one key is in a single register, at any number, as a mask is.
  if (one_key) instruction.sources[1] = {{it.vs2(), 1}, {}, true};
  if (!row.vs1) instruction.sources.push_back({{it.vs1(), kSew}});
  instruction.compute = [=](State& state, unsigned i) {
    const Block result =
        row.compute(get_block(state, it.vd(), i), get_block(state, it.vs2(), one_key ? 0 : i),
                    row.vs1 ? Block{} : get_block(state, it.vs1(), i));
    for (unsigned j = 0; j < kGroup; ++j) state.put(it.vd(), kSew, i + j, result[j]);
  };
  return crack_arithmetic(it, instruction);
}

}  // namespace

std::optional<Cracked> crack_crypto(const Context& it) {
  if (it.funct3() != kMvv || it.masked() || it.sew() != kSew) return std::nullopt;
  for (const Row& row : kRows) {
    if (row.funct6 == it.funct6() && row.vs1.value_or(it.vs1()) == it.vs1())
      return crack_row(it, row);
  }
  return std::nullopt;
}

}  // namespace snowrv::rvv
