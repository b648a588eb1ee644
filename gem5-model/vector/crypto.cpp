// Zvkg and Zvkned.
#include <algorithm>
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

Block undo_last_round(const Block& state) {
  Block earlier{};
  for (unsigned column = 0; column < 4; ++column) {
    for (unsigned row = 0; row < 4; ++row) {
      const auto* const entry = std::ranges::find(snow::s1.sbox, snow::byte(state[column], row));
      earlier[(column + row) % 4] |= snow::Word(entry - snow::s1.sbox.data()) << 8 * row;
    }
  }
  return earlier;
}

// Four column mixes change nothing, so three undo one.
Block undo_column_mix(Block state) {
  for (unsigned i = 0; i < 3; ++i) state = snow::aes_round(undo_last_round(state));
  return state;
}

// One step of the key schedule. `earlier` is the round key that a whole key's length precedes it.
Block next_key(Block earlier, snow::Word last, std::optional<unsigned> round_constant) {
  const Block substituted = last_round({last, last, last, last});
  snow::Word carried = substituted[0];
  if (round_constant)
    carried = std::rotr(carried, 8) ^ snow::power(2, *round_constant, snow::s1.modulus);
  for (snow::Word& word : earlier) carried = word ^= carried;
  return earlier;
}

// A round that is out of range has its bit 3 inverted.
unsigned round_within(unsigned immediate, unsigned first, unsigned last) {
  const unsigned round = immediate % 16;
  return round < first || round > last ? round ^ 8 : round;
}

Block key_128(Block, Block key, Block immediate) {
  return next_key(key, key[3], round_within(immediate[0], 1, 10) - 1);
}

Block key_256(Block earlier, Block key, Block immediate) {
  const unsigned round = round_within(immediate[0], 2, 14);
  return next_key(earlier, key[3], round % 2 ? std::nullopt : std::optional(round / 2 - 1));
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
  Block (*compute)(Block vd, Block vs2, Block vs1);
  bool immediate = false;  // in place of vs1, as the first word of a block
};

constexpr unsigned kOneKeyForAll = 0x29;
constexpr auto kMiddleRound = [](Block vd, Block key, Block) { return snow::aes_round(vd) ^ key; };
constexpr auto kLastRound = [](Block vd, Block key, Block) { return last_round(vd) ^ key; };
constexpr auto kUndoLastRound = [](Block vd, Block key, Block) {
  return undo_last_round(vd) ^ key;
};
constexpr auto kUndoMiddleRound = [](Block vd, Block key, Block) {
  return undo_column_mix(undo_last_round(vd) ^ key);
};

// clang-format off
constexpr Row kRows[] = {
  {"vaesdm.vv", 0x28,          0,  kUndoMiddleRound},
  {"vaesdm.vs", kOneKeyForAll, 0,  kUndoMiddleRound},
  {"vaesdf.vv", 0x28,          1,  kUndoLastRound},
  {"vaesdf.vs", kOneKeyForAll, 1,  kUndoLastRound},
  {"vaesem.vv", 0x28,          2,  kMiddleRound},
  {"vaesem.vs", kOneKeyForAll, 2,  kMiddleRound},
  {"vaesef.vv", 0x28,          3,  kLastRound},
  {"vaesef.vs", kOneKeyForAll, 3,  kLastRound},
  {"vaesz.vs",  kOneKeyForAll, 7,  [](Block vd, Block key, Block) { return vd ^ key; }},
  {"vaeskf1.vi", 0x22,         {}, key_128, true},
  {"vaeskf2.vi", 0x2A,         {}, key_256, true},
  {"vgmul.vv",  0x28,          17, [](Block vd, Block key, Block) { return ghash_multiply(vd, key); }},
  {"vghsh.vv",  0x2C,          {}, [](Block vd, Block key, Block text) { return ghash_multiply(vd ^ text, key); }},
};
// clang-format on

std::optional<Cracked> crack_row(const Context& it, const Row& row) {
  const bool one_key = row.funct6 == kOneKeyForAll;
  const bool reads_vs1 = !row.vs1 && !row.immediate;
  const std::string last = row.immediate ? std::to_string(it.vs1()) : vector_name(it.vs1());
  Arithmetic instruction{
      .text = assembly(row.mnemonic,
                       {vector_name(it.vd()), vector_name(it.vs2()), row.vs1 ? "" : last}),
      .result = {it.vd(), kSew},
      .sources = {{{it.vd(), kSew}}, {{it.vs2(), kSew}}},
      .group = kGroup};
  // The one key is in a single register, at any number, as a mask is.
  if (one_key) instruction.sources[1] = {{it.vs2(), 1}, {}, true};
  if (reads_vs1) instruction.sources.push_back({{it.vs1(), kSew}});
  instruction.compute = [=](State& state, unsigned i) {
    const Block result =
        row.compute(get_block(state, it.vd(), i), get_block(state, it.vs2(), one_key ? 0 : i),
                    reads_vs1 ? get_block(state, it.vs1(), i) : Block{it.vs1()});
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
