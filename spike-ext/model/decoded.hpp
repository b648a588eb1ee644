// What the model knows of an instruction before it runs: its class and its operands.
#pragma once

#include <riscv/decode.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "operation.hpp"

namespace snowrv {

// A vector operand. Its element width decides how many registers it spans.
struct VectorOperand {
  enum class Span : std::uint8_t {
    kScaled,  // EEW is SEW times 2^size
    kFixed,   // EEW is `size` bits; a mask has 1
    kFirst,   // element 0 alone, SEW times 2^size bits wide
    kWhole,   // `size` whole registers, whatever vtype says
  };

  unsigned first = 0;
  Span span = Span::kScaled;
  int size = 0;
  unsigned fields = 1;  // of a segment
};

struct MemoryOperand {
  enum class Pattern : std::uint8_t { kScalar, kUnitStride, kStrided, kIndexed };

  Pattern pattern = Pattern::kScalar;
  unsigned base = 0;
  std::int64_t offset = 0;  // scalar accesses only
  unsigned bytes = 0;       // scalar accesses only
  unsigned stride = 0;      // the register, for strided accesses
  VectorOperand data;
  VectorOperand index;
  bool stores = false;
};

struct Decoded {
  std::string instruction_class;
  RegisterSet reads;  // vector registers aside
  RegisterSet writes;
  std::optional<MemoryOperand> memory;
  bool conditional = false;
  bool chooses_vl = false;  // from a register

  bool vector = false;  // holds its unit for as long as vl says
  bool masked = false;
  bool gather = false;
  bool compresses = false;  // its tail starts where the mask says, not at vl
  std::vector<VectorOperand> vector_sources;
  std::optional<VectorOperand> vector_result;
  // The operand that steers a permute, whose value a side channel could reveal.
  std::optional<VectorOperand> steering_vector;
  std::optional<unsigned> steering_scalar;
};

// A custom instruction, as its description gives it.
struct CustomInstruction {
  std::string mnemonic;
  std::vector<unsigned> source_fields;  // the lowest bit of each register field
};

constexpr std::uint64_t scalar_register(std::uint64_t index) {
  return (std::uint64_t{1} << index) & ~std::uint64_t{1};
}

// Whether a space-separated list holds the word.
inline bool lists(std::string_view words, std::string_view word) {
  return (" " + std::string(words) + " ").find(" " + std::string(word) + " ") != std::string::npos;
}

// Each takes the mnemonic from Spike's disassembler, and gives nothing if it does not know it.
std::optional<Decoded> decode_scalar(std::string_view mnemonic, insn_t insn);
std::optional<Decoded> decode_vector(std::string_view mnemonic, insn_t insn);
Decoded decode_custom(const CustomInstruction& custom, insn_t insn);

}  // namespace snowrv
