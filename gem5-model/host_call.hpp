// A whole program's ecall and ebreak, which the monitor answers. Its fence.i takes the same steps,
// since gem5's own does not wait for stores.
#pragma once

#include "monitor.hpp"
#include "vector_instruction.hpp"

namespace gem5::snow {

// The host reads memory, so every older store must have reached the cache. MinorCPU holds only an
// access behind a barrier, which is why a load stands between the barrier and the call.
class HostMicroOp : public Instruction {
 public:
  enum class Step : std::uint8_t { kBarrier, kLoad, kCall };

  HostMicroOp(RiscvISA::ExtMachInst word, Step step, SnowMonitor& monitor)
      : Instruction(word, "ecall", {step == Step::kLoad ? MemReadOp : IntAluOp, {}, {}},
                    step == Step::kCall ? SnowMonitor::host_operands() : Operands{}),
        step_(step),
        monitor_(monitor) {
    flags[IsReadBarrier] = flags[IsWriteBarrier] = step == Step::kBarrier;
    flags[IsLoad] = step == Step::kLoad;
    flags[IsNonSpeculative] = flags[IsSerializeAfter] = flags[IsSquashAfter] = step == Step::kCall;
  }

  Fault execute(ExecContext* context, trace::InstRecord*) const override {
    if (step_ != Step::kCall) return NoFault;
    SnowMonitor::Arguments arguments{};
    for (int i = 0; i < numSrcRegs(); ++i) arguments[i] = context->getRegOperand(this, i);
    const Addr pc = context->pcState().instAddr();
    context->setRegOperand(this, 0, monitor_.serve(machInst.instBits, pc, arguments));
    return NoFault;
  }

  Fault initiateAcc(ExecContext* context, trace::InstRecord*) const override {
    return context->initiateMemRead(context->pcState().instAddr(), 1, 0, {true});
  }

  Fault completeAcc(PacketPtr, ExecContext*, trace::InstRecord*) const override { return NoFault; }

  void advancePC(PCStateBase& state) const override {
    auto& pc = state.as<RiscvISA::PCState>();
    isLastMicroop() ? pc.uEnd() : pc.uAdvance();
  }
  void advancePC(ThreadContext* thread) const override { advance_thread(*this, thread); }

 private:
  Step step_;
  SnowMonitor& monitor_;
};

inline StaticInstPtr make_host_call(RiscvISA::ExtMachInst word, SnowMonitor& monitor) {
  using Step = HostMicroOp::Step;
  std::vector<StaticInstPtr> parts;
  for (const Step step : {Step::kBarrier, Step::kLoad, Step::kCall}) {
    parts.emplace_back(new HostMicroOp(word, step, monitor));
  }
  return new MacroOp(word, "ecall", std::move(parts));
}

}  // namespace gem5::snow
