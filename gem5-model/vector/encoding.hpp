// An instruction word under one configuration, and the register groups that it names.
#pragma once

#include <initializer_list>

#include "micro_op.hpp"

namespace snowrv::rvv {

inline constexpr unsigned kLoadOpcode = 0x07, kStoreOpcode = 0x27, kArithmeticOpcode = 0x57;
inline constexpr unsigned kCryptoOpcode = 0x77, kSystemOpcode = 0x73, kFloatOpcode = 0x53;

enum Funct3 : std::uint8_t { kIvv, kFvv, kMvv, kIvi, kIvx, kFvf, kMvx, kSetConfig };

constexpr unsigned divide_up(unsigned value, unsigned by) { return (value + by - 1) / by; }

struct Span {
  unsigned first, end;  // elements
};

struct Operand {
  unsigned reg = 0;
  unsigned bits = 0;  // of an element; 1 for a mask
};

struct Context {
  std::uint32_t word;
  Config config;
  Machine machine;

  unsigned field(unsigned low, unsigned width) const { return word >> low & ((1U << width) - 1); }
  unsigned opcode() const { return field(0, 7); }
  unsigned vd() const { return field(7, 5); }
  unsigned funct3() const { return field(12, 3); }
  unsigned vs1() const { return field(15, 5); }
  unsigned vs2() const { return field(20, 5); }
  bool masked() const { return !field(25, 1); }
  unsigned funct6() const { return field(26, 6); }
  unsigned sew() const { return config.sew(); }
  unsigned vlmax() const { return config.vlmax(machine); }
  // The cycles for which elements of that width hold the pipe.
  unsigned beats(unsigned bits) const {
    return divide_up((machine.charges_by_lmul ? vlmax() : config.vl) * bits, machine.dlen);
  }

  unsigned group_size(Operand operand) const;
  // Whether its width, its group's size and its number are allowed.
  bool is_legal(Operand operand) const;
  bool overlap(Operand a, Operand b) const;
  bool may_overwrite(Operand result, Operand source) const;
  // Adds the registers that hold those elements.
  void add_registers(std::vector<unsigned>& to, Operand operand, Span span) const;
  // Whether writing those elements must leave others in the same registers as they were.
  bool keeps_elements(Operand result, Span span, bool under_mask) const;
};

void add_once(std::vector<unsigned>& to, unsigned reg);

std::string vector_name(unsigned reg);
std::string scalar_name(unsigned reg);
// Leaves out operands that are empty.
std::string assembly(const std::string& mnemonic, std::initializer_list<std::string> operands);

bool names_config_register(const Context& it);
bool is_zfa(const Context& it);

std::optional<Cracked> crack_integer(const Context& it);
std::optional<Cracked> crack_floating_point(const Context& it);
std::optional<Cracked> crack_zfa(const Context& it);
std::optional<Cracked> crack_mask_scan(const Context& it);
std::optional<Cracked> crack_permute(const Context& it);
std::optional<Cracked> crack_crypto(const Context& it);
std::optional<Cracked> crack_custom(const Context& it);
std::optional<Cracked> crack_memory(const Context& it);

}  // namespace snowrv::rvv
