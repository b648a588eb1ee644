// Finds an instruction word in the timing table, which the Python package sends with each request.
#pragma once

#include <riscv/decode.h>

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "decoded.hpp"

namespace snowrv {

// A register operand. Its number is `base` plus a field of the word.
struct RegisterField {
  unsigned low = 0;
  unsigned width = 0;
  unsigned base = 0;
  std::string span;  // "scalar", or one of VectorOperand::Span
  int size = 0;
  bool is_early = false;
};

struct MemoryForm {
  std::string addressing;
  unsigned bytes = 0;
  bool stores = false;
};

// What the instructions of one row have in common.
struct Form {
  std::string timing_class;
  std::vector<unsigned> results;  // indices into DecodeTable::registers
  std::vector<unsigned> sources;
  std::optional<MemoryForm> memory;
  bool reads_vl = false;
  bool writes_vl = false;
  bool may_leak = false;
  std::set<std::string> traits;
};

struct DecodeTable {
  std::vector<RegisterField> registers;
  std::vector<Form> forms;
  std::vector<std::array<std::uint32_t, 3>> patterns;  // a match, a mask and the index of a form
};

// Gives nothing for a word that no pattern fits.
std::optional<Decoded> decode(const DecodeTable& table, insn_t insn);

}  // namespace snowrv
