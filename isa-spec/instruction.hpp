// One row of the generated decode table, and how any simulator runs it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "apply.hpp"

namespace snowrv {

inline constexpr unsigned kFirstFloatRegister = 32;  // among the scalar registers
inline constexpr std::size_t kStateBytes = 128;      // the most that a state register has

// A source in the place kFirst gives its first element group to every group of the result.
enum class Place : std::uint8_t {
  kInteger,
  kPair,
  kFloat,
  kVector,
  kFirst,
  kState,
  kMemory,
  kAddress,
  kImmediate,
};

constexpr std::uint64_t sign_extended(std::uint64_t value, unsigned bits) {
  return std::int64_t(value << (64 - bits)) >> (64 - bits);
}

struct Operand {
  Place place = Place::kInteger;
  unsigned low = 0;  // of its field
  unsigned width = 0;
  unsigned bits = 0;     // that the function gets or gives at once
  bool is_xlen = false;  // it is as wide as a register, and so fills only half of those on RV32
  unsigned base = 0;     // is added to its field: a state register's number, or kFirstFloatRegister
  int least = 0;         // an immediate's values; larger ones are reserved
  int most = 0;

  constexpr unsigned number(std::uint64_t word) const {
    return base + (word >> low & ((1U << width) - 1));
  }

  constexpr int value(std::uint64_t word) const {
    const int stated = int(number(word));
    return least < 0 && stated > most ? stated - (1 << width) : stated;
  }

  constexpr bool is_vector() const { return place == Place::kVector || place == Place::kFirst; }

  constexpr unsigned scalar_registers() const {
    return place == Place::kPair ? 2 : place == Place::kInteger || place == Place::kFloat;
  }

  // A float has ones above it in its register, or else counts as a NaN.
  constexpr std::uint64_t from_register(std::uint64_t held, unsigned xlen) const {
    if (place == Place::kFloat && bits == 32 && ~held >> 32 != 0) return 0x7FC00000;
    return is_xlen && xlen == 32 ? std::uint32_t(held) : held;
  }

  constexpr std::uint64_t to_register(std::uint64_t value, unsigned xlen) const {
    if (place == Place::kFloat) return bits == 32 ? value | ~std::uint64_t{0} << 32 : value;
    return sign_extended(value, is_xlen ? xlen : bits / scalar_registers());
  }
};

// A list that a constant can hold.
template <class Item, std::size_t Capacity = kMaxInputs>
struct Few {
  std::size_t count = 0;
  std::array<Item, Capacity> items{};

  constexpr const Item* begin() const { return items.data(); }
  constexpr const Item* end() const { return items.data() + count; }
};

// One that has several SEWs has a row for each, side by side.
struct Instruction {
  const char* mnemonic;
  const char* extension;  // as Spike names it: lower case, without the x
  std::uint32_t match;
  std::uint32_t mask;
  unsigned xlens;  // their sum
  unsigned sew;    // 0 for a scalar instruction
  unsigned group_size;
  Few<Operand> inputs;
  Few<Operand> results;
  Few<Operand> in_assembly;
  Apply apply;

  constexpr bool is_vector() const { return sew != 0; }
  constexpr bool is_masked(std::uint64_t word) const { return is_vector() && !(word >> 25 & 1); }

  static constexpr const Operand* find(const Few<Operand>& operands, Place place) {
    const Operand* const found = std::ranges::find(operands, place, &Operand::place);
    return found == operands.end() ? nullptr : found;
  }

  constexpr const Operand* loaded() const { return find(inputs, Place::kMemory); }
  constexpr const Operand* stored() const { return find(results, Place::kMemory); }

  // Whatever vtype is.
  constexpr bool is_reserved(std::uint64_t word, unsigned xlen) const {
    for (const Operand& each : in_assembly) {
      if (each.place == Place::kImmediate && each.value(word) > each.most) return true;
      if (each.place == Place::kPair && (each.number(word) % 2 || !each.number(word))) return true;
    }
    std::uint64_t written = 0;
    for (const Operand& each : results) {
      const std::uint64_t own = ((std::uint64_t{1} << each.scalar_registers()) - 1)
                                << each.number(word);
      if (written & own) return true;
      written |= own;
    }
    return !(xlens & xlen);
  }

  template <class ScalarName>
  std::string operand_text(std::uint64_t word, ScalarName scalar_name) const {
    std::string text;
    for (const Operand& each : in_assembly) {
      if (!text.empty()) text += ", ";
      if (each.is_vector()) text += "v";
      text += each.scalar_registers() ? scalar_name(each.number(word))
                                      : std::to_string(each.value(word));
    }
    return is_masked(word) ? text + ", v0.t" : text;
  }
};

// The function's results for one element group, which change nothing until they are written.
//
// A simulator gives it a `Storage`. That has `get` and `set` for scalar registers by their numbers,
// and `source` and `result` for the bytes of a vector or a state register.
class Evaluation {
 public:
  template <class Storage>
  Evaluation(const Instruction& row, std::uint64_t word, unsigned xlen, Storage& storage,
             std::uint64_t loaded = 0)
      : row_(row), word_(word), xlen_(xlen) {
    for (std::size_t i = 0; i < row.inputs.count; ++i) {
      const Operand& each = row.inputs.items[i];
      std::byte* const bytes = values_[i].data();
      inputs_[i] = each.is_vector() || each.place == Place::kState ? storage.source(each) : bytes;
      if (each.place == Place::kImmediate) put(bytes, each.value(word));
      if (each.place == Place::kMemory) put(bytes, loaded);
      for (unsigned half = 0; half < each.scalar_registers(); ++half) {
        put(bytes + half * each.bits / 16,
            each.from_register(storage.get(each.number(word) + half), xlen));
      }
    }
    row.apply(inputs_, results_.data());
  }

  Evaluation(const Evaluation&) = delete;  // its inputs point into it

  const Inputs& inputs() const { return inputs_; }

  // Of an access. It never depends on what is loaded.
  template <class Storage>
  std::uint64_t address(Storage& storage) const {
    const bool is_computed = Instruction::find(row_.results, Place::kAddress);
    const std::uint64_t address =
        is_computed ? result(Place::kAddress) : storage.get(word_ >> 15 & 31);
    return xlen_ == 32 ? std::uint32_t(address) : address;
  }

  std::uint64_t stored() const { return result(Place::kMemory); }

  // All but memory.
  template <class Storage>
  void write_results(Storage& storage) const {
    const std::byte* bytes = results_.data();
    for (const Operand& each : row_.results) {
      if (each.is_vector() || each.place == Place::kState) {
        std::memcpy(storage.result(each), bytes, each.bits / 8);
      }
      for (unsigned half = 0; half < each.scalar_registers(); ++half) {
        const unsigned bits = each.bits / each.scalar_registers();
        storage.set(each.number(word_) + half,
                    each.to_register(number_at(bytes + half * bits / 8, bits), xlen_));
      }
      bytes += each.bits / 8;
    }
  }

 private:
  template <class Number>
  static void put(std::byte* bytes, Number number) {
    std::memcpy(bytes, &number, sizeof number);
  }

  static std::uint64_t number_at(const std::byte* bytes, unsigned bits) {
    std::uint64_t number = 0;
    std::memcpy(&number, bytes, std::min<std::size_t>(bits / 8, sizeof number));
    return number;
  }

  std::uint64_t result(Place place) const {
    const std::byte* bytes = results_.data();
    const Operand* each = row_.results.begin();
    for (; each->place != place; ++each) bytes += each->bits / 8;
    return number_at(bytes, each->bits);
  }

  const Instruction& row_;
  std::uint64_t word_;
  unsigned xlen_;
  Inputs inputs_;
  std::array<std::array<std::byte, 16>, kMaxInputs> values_;  // of those that are numbers
  std::array<std::byte, 8 * kStateBytes> results_;
};

}  // namespace snowrv
