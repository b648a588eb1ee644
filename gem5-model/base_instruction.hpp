// The base of our instruction classes: operands, operation class and text.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "arch/riscv/faults.hh"
#include "arch/riscv/insts/static_inst.hh"
#include "arch/riscv/regs/float.hh"
#include "arch/riscv/regs/int.hh"
#include "registers.hpp"

namespace gem5::snow {

// A unit of MinorCPU has one latency, so one of ours becomes several. Tokens keep them to one
// issue a cycle: an instruction writes the token of its latency and reads all those of its unit,
// each of which the configuration lets it read one cycle after that issue. They hold no data.
struct Timing {
  OpClass op_class;
  std::vector<unsigned> awaited_tokens;
  std::vector<unsigned> own_token;  // one or none
  unsigned port_cycles = 0;         // for which it holds its unit, while operands take turns
};

struct Operands {
  std::vector<RegId> sources, results;
};

inline RegId scalar_register(unsigned number) {
  if (number >= rvv::kFirstFloat) return RiscvISA::floatRegClass[number - rvv::kFirstFloat];
  return number == 0 ? RegId() : RiscvISA::intRegClass[number];
}

class Instruction : public RiscvISA::RiscvStaticInst {
 public:
  // The most that gem5 can count.
  static constexpr unsigned kMaxSources = 255, kMaxResults = 10;

 protected:
  Instruction(RiscvISA::ExtMachInst word, std::string text, const Timing& timing,
              const Operands& operands)
      : RiscvStaticInst("", word, timing.op_class),
        first_source_(int(timing.awaited_tokens.size())),
        text_(std::move(text)),
        name_(text_.substr(0, text_.find(' '))) {
    mnemonic = name_.c_str();
    _size = 4;
    setRegIdxArrays(reinterpret_cast<RegIdArrayPtr>(&Instruction::sources_),
                    reinterpret_cast<RegIdArrayPtr>(&Instruction::results_));
    for (const unsigned token : timing.awaited_tokens) add_source(token_register(token));
    for (const RegId& reg : operands.sources) add_source(reg);
    for (const RegId& reg : operands.results) add_result(reg);
    for (const unsigned token : timing.own_token) add_result(token_register(token));
  }

  std::string generateDisassembly(Addr, const loader::SymbolTable*) const override { return text_; }

  // Traps if mstatus.VS is off.
  Fault use_vector_unit(ExecContext* context, bool dirties) const {
    RiscvISA::STATUS status = context->readMiscReg(RiscvISA::MISCREG_STATUS);
    if (status.vs == RiscvISA::OFF) {
      return std::make_shared<RiscvISA::IllegalInstFault>("the vector unit is off", machInst);
    }
    if (dirties && status.vs != RiscvISA::DIRTY) {
      status.vs = RiscvISA::DIRTY;
      context->setMiscReg(RiscvISA::MISCREG_STATUS, status);
    }
    return NoFault;
  }

  const int first_source_;  // after the tokens

 private:
  static RegId token_register(unsigned token) { return kVectorRegisters[rvv::kRegisters + token]; }

  void add_source(const RegId& reg) {
    panic_if(_numSrcRegs == kMaxSources, "%s has too many sources", text_);
    sources_[_numSrcRegs++] = reg;
  }

  void add_result(const RegId& reg) {
    results_[_numDestRegs++] = reg;
    if (!reg.is(InvalidRegClass)) ++_numTypedDestRegs[reg.classValue()];
  }

  std::string text_, name_;
  RegId sources_[kMaxSources];
  RegId results_[kMaxResults];
};

// For the classes that override advancePC's other form.
inline void advance_thread(const StaticInst& instruction, ThreadContext* thread) {
  RiscvISA::PCState pc = thread->pcState().as<RiscvISA::PCState>();
  instruction.advancePC(pc);
  thread->pcState(pc);
}

}  // namespace gem5::snow
