// gem5's scalar instructions under our operation classes, and branch targets that keep vl.
#pragma once

#include "base_instruction.hpp"

namespace gem5::snow {

// gem5 stores a target as a whole PC, so a prediction would bring back an old vl and vtype, and
// count as wrong. It copies the stored target when it predicts, and this copy takes today's.
class Target : public RiscvISA::PCState {
 public:
  Target(const PCStateBase& pc, const rvv::Config& latest)
      : PCState(pc.as<PCState>()), latest_(latest) {}

  PCStateBase* clone() const override {
    auto* const copy = new Target(*this, latest_);
    set_config(*copy, latest_);
    return copy;
  }

 private:
  const rvv::Config& latest_;
};

// Any instruction of gem5's that does not touch memory.
class ScalarInstruction : public Instruction {
 public:
  // `latest` is the configuration under which the decoder last decoded.
  ScalarInstruction(RiscvISA::ExtMachInst word, const StaticInstPtr& stock, const Timing& timing,
                    const rvv::Config& latest)
      : Instruction(word, stock->getName(), timing, operands_of(*stock)),
        stock_(stock),
        latest_(latest) {
    flags[IsFloating] = stock->isFloating();
    flags[IsInteger] = !stock->isFloating();
    flags[IsControl] = stock->isControl();
    flags[IsCall] = stock->isCall();
    flags[IsReturn] = stock->isReturn();
    flags[IsDirectControl] = stock->isDirectCtrl();
    flags[IsIndirectControl] = stock->isIndirectCtrl();
    flags[IsCondControl] = stock->isCondCtrl();
    flags[IsUncondControl] = stock->isUncondCtrl();
  }

  Target as_target(const PCStateBase& pc) const { return {pc, latest_}; }

  // O3CPU finds operands by position, which is the same here since it is given no tokens.
  Fault execute(ExecContext* context, trace::InstRecord* record) const override {
    return stock_->execute(context, record);
  }

  std::unique_ptr<PCStateBase> branchTarget(const PCStateBase& pc) const override {
    return stock_->branchTarget(pc);
  }

  std::unique_ptr<PCStateBase> branchTarget(ThreadContext* thread) const override {
    return stock_->branchTarget(thread);
  }

  std::unique_ptr<PCStateBase> buildRetPC(const PCStateBase& pc,
                                          const PCStateBase& call) const override {
    return std::make_unique<Target>(*stock_->buildRetPC(pc, call), latest_);
  }

 private:
  static Operands operands_of(const StaticInst& stock) {
    Operands operands;
    for (int i = 0; i < stock.numSrcRegs(); ++i) operands.sources.push_back(stock.srcRegIdx(i));
    for (int i = 0; i < stock.numDestRegs(); ++i) operands.results.push_back(stock.destRegIdx(i));
    return operands;
  }

  std::string generateDisassembly(Addr pc, const loader::SymbolTable* symbols) const override {
    return stock_->disassemble(pc, symbols);
  }

  StaticInstPtr stock_;
  const rvv::Config& latest_;
};

}  // namespace gem5::snow
