// The rules that every instruction shares: what is reserved, and the loop over element groups.
#pragma once

#include <riscv/processor.h>
#include <riscv/trap.h>

#include <algorithm>

#include "instruction.hpp"

namespace snowrv {

inline bool are_registers_legal(const Instruction& instruction, const vectorUnit_t& unit,
                                insn_t insn) {
  const auto lmul = static_cast<unsigned>(std::max(unit.vflmul, 1.0F));
  const unsigned vd = instruction.destination.of(insn.bits());
  const auto is_legal = [&](Register operand) {
    const unsigned first = operand.of(insn.bits());
    if (operand.kind != Kind::kFirst) return operand.kind == Kind::kScalar || first % lmul == 0;
    const auto span =
        unsigned(std::max<reg_t>(1, reg_t{instruction.sew} * instruction.group_size / unit.VLEN));
    return first % span == 0 && (first + span <= vd || vd + lmul <= first);
  };
  return is_legal(instruction.destination) && std::ranges::all_of(instruction.sources, is_legal) &&
         !(instruction.is_masked(insn.bits()) && vd == 0);
}

inline bool is_legal(const Instruction& instruction, processor_t& hart, insn_t insn) {
  if (instruction.has_reserved_immediate(insn.bits())) return false;
  if (!instruction.is_vector()) return instruction.sew <= hart.get_xlen();
  if (!hart.any_vector_extensions() || !hart.get_state()->sstatus->enabled(SSTATUS_VS)) {
    return false;
  }
  const vectorUnit_t& unit = hart.VU;
  if (unit.vill || unit.vsew != instruction.sew || unit.vlmax < instruction.group_size)
    return false;

  const reg_t vl = unit.vl->read(), vstart = unit.vstart->read();
  return vl % instruction.group_size == 0 && vstart % instruction.group_size == 0 &&
         vstart < unit.vlmax && are_registers_legal(instruction, unit, insn);
}

inline void execute_scalar(const Instruction& instruction, processor_t& hart, insn_t insn) {
  state_t& state = *hart.get_state();
  std::array<std::uint64_t, kMaxSources> values{};
  std::ranges::transform(instruction.sources, values.begin(),
                         [&](Register source) { return state.XPR[source.of(insn.bits())]; });
  const reg_t rd = instruction.destination.of(insn.bits());
  const reg_t result = instruction.compute(insn.bits(), values);
  if (hart.get_log_commits_enabled()) state.log_reg_write[rd << 4] = {result, 0};
  state.XPR.write(rd, result);
}

// Tail and masked-off elements keep their values, which satisfies every policy.
inline void execute_vector(const Instruction& instruction, processor_t& hart, insn_t insn) {
  vectorUnit_t& unit = hart.VU;
  const reg_t group_bytes = reg_t{instruction.sew} / 8 * instruction.group_size;
  const reg_t vd = instruction.destination.of(insn.bits());
  GroupOperands operands = instruction.with_immediates(insn.bits());
  const auto bytes_of = [&](Register source, reg_t offset) -> const std::byte* {
    const unsigned number = source.of(insn.bits());
    if (source.kind == Kind::kScalar) {
      return reinterpret_cast<const std::byte*>(&hart.get_state()->XPR[number]);
    }
    return &unit.elt<std::byte>(number, source.kind == Kind::kFirst ? 0 : offset);
  };

  const reg_t end = unit.vl->read() / instruction.group_size;
  for (reg_t group = unit.vstart->read() / instruction.group_size; group < end; ++group) {
    if (!insn.v_vm() && !unit.mask_elt(0, group)) continue;
    const reg_t offset = group * group_bytes;
    std::ranges::transform(instruction.sources, operands.sources.begin(),
                           [&](Register source) { return bytes_of(source, offset); });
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

inline void execute(const Instruction& instruction, processor_t& hart, insn_t insn) {
  if (!is_legal(instruction, hart, insn)) throw trap_illegal_instruction(insn.bits());
  (instruction.is_vector() ? execute_vector : execute_scalar)(instruction, hart, insn);
}

}  // namespace snowrv
