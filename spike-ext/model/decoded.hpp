// What the model knows of an instruction before it runs: its class and its operands.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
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
  bool is_v0 = false;   // by the encoding, as a carry or a selector

  bool is_mask() const { return span == Span::kFixed && size == 1; }
};

// Its base is the instruction's first scalar source, and any stride is the second.
struct MemoryOperand {
  enum class Pattern : std::uint8_t { kScalar, kUnitStride, kStrided, kIndexed };

  Pattern pattern = Pattern::kScalar;
  bool is_computed = false;  // its address, by a custom instruction's function
  std::int64_t offset = 0;   // these three are for scalar accesses
  unsigned bytes = 0;
  std::uint64_t address_mask = 0;
  VectorOperand data;
  VectorOperand index;
};

struct Decoded {
  std::string timing_class;
  unsigned pattern = 0;  // its index in the decode table
  std::array<std::uint8_t, 3> scalar_sources{};
  std::uint8_t scalar_result = 0;
  FurtherScalars further;
  bool reads_vl = false;
  std::optional<MemoryOperand> memory;
  bool stores = false;
  bool conditional = false;
  bool writes_vl = false;
  bool sets_vl = false;  // and vtype, and does nothing else

  bool vector = false;  // holds its unit for as long as vl says
  bool masked = false;
  bool squared = false;     // or for the square of that
  bool steered = false;     // it takes elements from anywhere in its first source
  bool compresses = false;  // its tail starts where the mask says, not at vl
  bool slides_up = false;
  bool may_leak = false;  // no standard promises that its time is independent of its data
  std::vector<VectorOperand> vector_sources;
  std::optional<VectorOperand> vector_result;
  // The operand that steers a permute, whose value a side channel could reveal.
  std::optional<VectorOperand> steering_vector;
  std::optional<unsigned> steering_scalar;
};

}  // namespace snowrv
