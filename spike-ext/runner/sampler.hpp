// Keeps the operands of chosen instructions, from which their units' energy is worked out.
#pragma once

#include <riscv/processor.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace snowrv {

// Each array has what the fields of rd, rs2 and rs1 name, whether or not they name anything.
struct Sample {
  unsigned pattern = 0;  // its index in the decode table
  std::uint32_t word = 0;
  unsigned element_bytes = 0;
  unsigned elements = 0;
  std::array<std::uint64_t, 3> scalars{};
  std::array<std::vector<std::uint8_t>, 3> vectors;
  // For a custom instruction: each input of its function, in every element group.
  std::vector<std::vector<std::uint8_t>> sources;
};

inline constexpr std::uint64_t kMostSamples = 256;  // of one instruction of the program

inline Sample take_sample(unsigned pattern, bool is_vector, insn_t insn, processor_t& hart) {
  Sample sample{.pattern = pattern, .word = std::uint32_t(insn.bits())};
  vectorUnit_t& unit = hart.VU;
  if (is_vector) sample.element_bytes = unit.vsew / 8, sample.elements = unit.vl->read();
  const std::array registers{insn.rd(), insn.rs2(), insn.rs1()};
  for (std::size_t field = 0; field < registers.size(); ++field) {
    sample.scalars[field] = hart.get_state()->XPR[registers[field]];
    if (!is_vector) continue;
    const std::uint8_t* const first = &unit.elt<std::uint8_t>(registers[field], 0);
    const reg_t body = reg_t{sample.elements} * sample.element_bytes;
    sample.vectors[field] = {first, first + std::min(body, (NVPR - registers[field]) * unit.vlenb)};
  }
  return sample;
}

}  // namespace snowrv
