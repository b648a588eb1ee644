// gem5's instruction classes for what vector/ decodes.
#pragma once

#include <unordered_map>

#include "base_instruction.hpp"

namespace gem5::snow {

class VectorMicroOp : public Instruction {
 public:
  VectorMicroOp(RiscvISA::ExtMachInst word, std::string text, const Timing& timing,
                rvv::MicroOp micro_op, unsigned vlen);

  Fault execute(ExecContext* context, trace::InstRecord* record) const override;
  Fault initiateAcc(ExecContext* context, trace::InstRecord* record) const override;
  Fault completeAcc(PacketPtr packet, ExecContext* context, trace::InstRecord*) const override;
  void advancePC(PCStateBase& state) const override;
  void advancePC(ThreadContext* thread) const override { advance_thread(*this, thread); }

 private:
  Fault use_unit(ExecContext* context, bool dirties) const;
  rvv::State& read_sources(ExecContext* context) const;
  void finish(ExecContext* context, rvv::State& state) const;
  Fault access_memory(ExecContext* context, rvv::State& state, bool at_once) const;

  rvv::MicroOp micro_op_;
  unsigned register_bytes_;
};

class MacroOp : public RiscvISA::RiscvMacroInst {
 public:
  MacroOp(RiscvISA::ExtMachInst word, std::string text, std::vector<StaticInstPtr> parts);

  void advancePC(PCStateBase& state) const override;
  void advancePC(ThreadContext* thread) const override { advance_thread(*this, thread); }

 private:
  std::string generateDisassembly(Addr, const loader::SymbolTable*) const override { return text_; }

  std::string text_;
};

// What the instruction at each address set last time.
using ConfigHistory = std::unordered_map<Addr, rvv::Config>;

// Fetch goes on with the predicted configuration, and is redirected only if that was wrong.
class ConfigInstruction : public Instruction {
 public:
  ConfigInstruction(RiscvISA::ExtMachInst word, const Timing& timing, rvv::ConfigChange change,
                    rvv::Config predicted, ConfigHistory& history);

  Fault execute(ExecContext* context, trace::InstRecord* record) const override;
  void advancePC(PCStateBase& state) const override;
  void advancePC(ThreadContext* thread) const override { advance_thread(*this, thread); }

 private:
  rvv::ConfigChange change_;
  rvv::Config predicted_;
  ConfigHistory& history_;
};

class IllegalInstruction : public Instruction {
 public:
  explicit IllegalInstruction(RiscvISA::ExtMachInst word)
      : Instruction(word, "illegal", {No_OpClass, {}, {}}, {}) {}

  Fault execute(ExecContext*, trace::InstRecord*) const override {
    return std::make_shared<RiscvISA::IllegalInstFault>("reserved, or not implemented", machInst);
  }
};

}  // namespace gem5::snow
