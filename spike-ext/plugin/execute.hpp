// The rules that every instruction shares: what is reserved, and the loop over element groups.
#pragma once

#include <riscv/processor.h>
#include <riscv/trap.h>

#include <algorithm>

#include "instruction.hpp"

namespace snowrv {

inline bool is_legal(const Instruction& instruction, processor_t& hart, insn_t insn) {
  if (!hart.any_vector_extensions() || !hart.get_state()->sstatus->enabled(SSTATUS_VS)) {
    return false;
  }
  const vectorUnit_t& unit = hart.VU;
  if (unit.vill || unit.vsew != instruction.sew || unit.vlmax < instruction.group_size)
    return false;

  const reg_t vl = unit.vl->read(), vstart = unit.vstart->read();
  if (vl % instruction.group_size || vstart % instruction.group_size || vstart >= unit.vlmax) {
    return false;
  }

  const auto registers = static_cast<unsigned>(std::max(unit.vflmul, 1.0F));
  const auto aligned = [&](Field field) { return field.of(insn.bits()) % registers == 0; };
  const auto defined = [&](Immediate immediate) {
    return immediate.field.of(insn.bits()) < immediate.values;
  };
  const bool overwrites_mask = !insn.v_vm() && instruction.destination.of(insn.bits()) == 0;
  return aligned(instruction.destination) && std::ranges::all_of(instruction.sources, aligned) &&
         std::ranges::all_of(instruction.immediates, defined) && !overwrites_mask;
}

// Tail and masked-off elements keep their values, which satisfies every policy.
inline void execute(const Instruction& instruction, processor_t& hart, insn_t insn) {
  if (!is_legal(instruction, hart, insn)) throw trap_illegal_instruction(insn.bits());

  vectorUnit_t& unit = hart.VU;
  const reg_t group_bytes = reg_t{instruction.sew} / 8 * instruction.group_size;
  const reg_t vd = instruction.destination.of(insn.bits());
  GroupOperands operands{};
  for (std::size_t i = 0; i < kMaxImmediates; ++i) {
    operands.immediates[i] = instruction.immediates[i].field.of(insn.bits());
  }

  const reg_t end = unit.vl->read() / instruction.group_size;
  for (reg_t group = unit.vstart->read() / instruction.group_size; group < end; ++group) {
    if (!insn.v_vm() && !unit.mask_elt(0, group)) continue;
    const reg_t offset = group * group_bytes;
    for (std::size_t i = 0; i < kMaxSources; ++i) {
      operands.sources[i] = &unit.elt<std::byte>(instruction.sources[i].of(insn.bits()), offset);
    }
    // A group may span registers; asking to write each one enters it in the commit log.
    for (reg_t byte = 0; byte < group_bytes; byte += unit.vlenb) {
      unit.elt<std::byte>(vd, offset + byte, true);
    }
    operands.result = &unit.elt<std::byte>(vd, offset);
    instruction.apply(operands);
  }

  if (hart.get_log_commits_enabled()) {
    constexpr reg_t kVectorStatusEntry = 3;  // makes the log line show SEW, LMUL and vl
    hart.get_state()->log_reg_write[kVectorStatusEntry] = {0, 0};
  }
  hart.get_state()->sstatus->dirty(SSTATUS_VS);
  unit.vstart->write(0);
}

}  // namespace snowrv
