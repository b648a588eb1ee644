// Makes the least convenient choice wherever RVV leaves one to the hardware. Spike makes the most
// convenient, so a kernel that relied on that would pass here and fail on a chip.
#pragma once

#include <riscv/processor.h>

#include <bitset>

#include "../model/decoded.hpp"

namespace snowrv {

// The elements of a result that the agnostic policies leave undefined.
class AgnosticElements {
 public:
  // Call before the instruction runs, since it may overwrite its own mask.
  AgnosticElements(const Decoded& decoded, processor_t& hart, insn_t insn);

  void fill_with_ones(vectorUnit_t& unit) const;

 private:
  static constexpr std::size_t kMaxElements = 1024;

  const Decoded& decoded_;
  reg_t vstart_;
  std::bitset<kMaxElements> masked_off_;
};

// If AVL is between VLMAX and twice that, vl may be as little as half of it, in whole multiples of
// the largest element group. Gives that vl after a vsetvli that Spike has run.
void shorten_vl(reg_t avl, reg_t multiple, processor_t& hart, insn_t insn);

}  // namespace snowrv
