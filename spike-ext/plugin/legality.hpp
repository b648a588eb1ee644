// What is reserved, as RVV and the base ISA have it.
#pragma once

#include <riscv/processor.h>

#include <algorithm>

#include "instruction.hpp"

namespace snowrv {

// The registers of a vector operand.
struct RegisterGroup {
  unsigned first;
  unsigned bits;  // that it has, which may be fewer than a register's
  unsigned count;

  RegisterGroup(const Instruction& row, const Operand& operand, const vectorUnit_t& unit,
                insn_t insn)
      : first(operand.number(insn.bits())),
        bits(operand.bits * (operand.place == Place::kFirst ? 1 : unit.vlmax / row.group_size)),
        count(std::max<reg_t>(1, bits / unit.VLEN)) {}

  unsigned end() const { return first + count; }
};

// A wider result may hold a source at its top, and a narrower one may lie at a source's bottom.
inline bool may_overwrite(const RegisterGroup& result, const RegisterGroup& source, Place place,
                          reg_t vlen) {
  if (result.end() <= source.first || source.end() <= result.first) return true;
  if (place == Place::kFirst) return false;
  if (result.bits <= source.bits) return result.first == source.first;
  return source.bits >= vlen && result.end() == source.end();
}

inline bool are_groups_legal(const Instruction& row, const vectorUnit_t& unit, insn_t insn) {
  constexpr unsigned kMostRegisters = 8;
  const Operand* const vd = Instruction::find(row.results, Place::kVector);
  return std::ranges::all_of(row.in_assembly, [&](const Operand& operand) {
    if (!operand.is_vector()) return true;
    const RegisterGroup group(row, operand, unit, insn);
    if (group.count > kMostRegisters || group.first % group.count != 0) return false;
    if (!vd) return true;
    const RegisterGroup result(row, *vd, unit, insn);
    return may_overwrite(result, group, operand.place, unit.VLEN) &&
           !(row.is_masked(insn.bits()) && result.first == 0);
  });
}

inline bool has_float_registers(const Instruction& row, processor_t& hart) {
  return std::ranges::all_of(row.in_assembly, [&](const Operand& operand) {
    return operand.place != Place::kFloat ||
           (hart.extension_enabled(operand.bits == 32 ? 'F' : 'D') &&
            hart.get_state()->sstatus->enabled(SSTATUS_FS));
  });
}

inline bool is_legal(const Instruction& row, processor_t& hart, insn_t insn) {
  if (row.is_reserved(insn.bits(), hart.get_xlen())) return false;
  if (!row.is_vector()) return has_float_registers(row, hart);
  if (!hart.any_vector_extensions() || !hart.get_state()->sstatus->enabled(SSTATUS_VS)) {
    return false;
  }
  const vectorUnit_t& unit = hart.VU;
  if (unit.vill || unit.vsew != row.sew || unit.vlmax < row.group_size) return false;

  const reg_t vl = unit.vl->read(), vstart = unit.vstart->read();
  return vl % row.group_size == 0 && vstart % row.group_size == 0 && vstart < unit.vlmax &&
         are_groups_legal(row, unit, insn);
}

}  // namespace snowrv
