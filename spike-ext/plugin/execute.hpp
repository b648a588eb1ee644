// Runs a row of the decode table on Spike's registers and memory.
#pragma once

#include <riscv/mmu.h>
#include <riscv/processor.h>
#include <riscv/trap.h>

#include "instruction.hpp"
#include "legality.hpp"
#include "probe.hpp"

namespace snowrv {

// As an Evaluation needs it.
struct HartStorage {
  processor_t& hart;
  Probe& probe;
  insn_bits_t word;
  reg_t group = 0;

  std::uint64_t get(unsigned number) const {
    const state_t& state = *hart.get_state();
    return number < kFirstFloatRegister ? state.XPR[number]
                                        : state.FPR[number - kFirstFloatRegister].v[0];
  }

  void set(unsigned number, std::uint64_t value) const {
    state_t& state = *hart.get_state();
    const reg_t is_float = number >= kFirstFloatRegister, index = number % kFirstFloatRegister;
    const freg_t whole{value, is_float ? ~std::uint64_t{0} : 0};
    if (hart.get_log_commits_enabled()) state.log_reg_write[index << 4 | is_float] = whole;
    if (!is_float) return state.XPR.write(index, value);
    state.FPR.write(index, whole);
    state.sstatus->dirty(SSTATUS_FS);
  }

  std::byte* source(const Operand& operand) const {
    const unsigned number = operand.number(word);
    if (operand.place == Place::kState) return &probe.state[number * kStateBytes];
    return &hart.VU.elt<std::byte>(number, operand.place == Place::kFirst ? 0 : offset(operand));
  }

  // A group may span registers; asking to write each one enters it in the commit log.
  std::byte* result(const Operand& operand) const {
    for (reg_t byte = 0; operand.is_vector() && byte < operand.bits / 8; byte += hart.VU.vlenb) {
      hart.VU.elt<std::byte>(operand.number(word), offset(operand) + byte, true);
    }
    return source(operand);
  }

  reg_t offset(const Operand& operand) const { return group * (operand.bits / 8); }
};

inline void finish(const Instruction& row, const Evaluation& evaluation, HartStorage& storage) {
  if (auto* const rows = storage.probe.sampled) {
    rows->resize(row.inputs.count);
    for (std::size_t i = 0; i < row.inputs.count; ++i) {
      const auto* const bytes = reinterpret_cast<const std::uint8_t*>(evaluation.inputs()[i]);
      (*rows)[i].insert((*rows)[i].end(), bytes, bytes + (row.inputs.items[i].bits + 7) / 8);
    }
  }
  evaluation.write_results(storage);
}

// Calls `access` with a zero of so many bits.
template <class Access>
auto with_size(unsigned bits, Access access) {
  if (bits == 8) return access(std::uint8_t{});
  if (bits == 16) return access(std::uint16_t{});
  return bits == 32 ? access(std::uint32_t{}) : access(std::uint64_t{});
}

// An access may trap, and so comes before any register is written.
inline void execute_scalar(const Instruction& row, HartStorage& storage) {
  const unsigned xlen = storage.hart.get_xlen();
  const Evaluation evaluation(row, storage.word, xlen, storage);
  if (!row.loaded() && !row.stored()) return finish(row, evaluation, storage);

  mmu_t& memory = *storage.hart.get_mmu();
  const reg_t address = storage.probe.address = evaluation.address(storage);
  if (const Operand* const stored = row.stored()) {
    with_size(stored->bits,
              [&]<class Number>(Number) { memory.store<Number>(address, evaluation.stored()); });
    return finish(row, evaluation, storage);
  }
  const std::uint64_t loaded = with_size(row.loaded()->bits, [&]<class Number>(Number) {
    return std::uint64_t{memory.load<Number>(address)};
  });
  finish(row, Evaluation(row, storage.word, xlen, storage, loaded), storage);
}

// Tail and masked-off elements keep their values, which satisfies every policy.
inline void execute_vector(const Instruction& row, HartStorage& storage) {
  processor_t& hart = storage.hart;
  vectorUnit_t& unit = hart.VU;
  const reg_t end = unit.vl->read() / row.group_size;
  for (storage.group = unit.vstart->read() / row.group_size; storage.group < end; ++storage.group) {
    if (row.is_masked(storage.word) && !unit.mask_elt(0, storage.group)) continue;
    finish(row, Evaluation(row, storage.word, hart.get_xlen(), storage), storage);
  }

  if (hart.get_log_commits_enabled()) {
    constexpr reg_t kVectorStatusEntry = 3;  // makes the log line show SEW, LMUL and vl
    hart.get_state()->log_reg_write[kVectorStatusEntry] = {0, 0};
  }
  hart.get_state()->sstatus->dirty(SSTATUS_VS);
  unit.vstart->write(0);
}

inline void execute(const Instruction& row, processor_t& hart, insn_t insn) {
  if (!is_legal(row, hart, insn)) throw trap_illegal_instruction(insn.bits());
  HartStorage storage{hart, *snowrv_probe(&hart), insn.bits()};
  (row.is_vector() ? execute_vector : execute_scalar)(row, storage);
  storage.probe.sampled = nullptr;
}

}  // namespace snowrv
