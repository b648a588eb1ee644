// gem5's bimodal predictor and target buffer, made to behave as a core file describes.
#pragma once

#include "cpu/pred/2bit_local.hh"
#include "cpu/pred/simple_btb.hh"
#include "params/SnowBTB.hh"
#include "params/SnowPredictor.hh"
#include "scalar_instruction.hpp"

namespace gem5::snow {

// Its counters start weakly not-taken, and only conditional branches train them.
class SnowPredictor : public branch_prediction::LocalBP {
 public:
  explicit SnowPredictor(const SnowPredictorParams& params) : LocalBP(params) {
    for (Addr entry = 0; entry < params.localPredictorSize / params.localCtrBits; ++entry) {
      void* history = nullptr;
      LocalBP::update(0, entry << params.instShiftAmt, true, history, false, nullptr, 0);
    }
  }

  void update(ThreadID thread, Addr pc, bool taken, void*& history, bool squashed,
              const StaticInstPtr& branch, Addr target) override {
    if (branch->isCondCtrl()) LocalBP::update(thread, pc, taken, history, squashed, branch, target);
  }
};

// Holds targets that keep vl, and none for a vsetvli.
class SnowBTB : public branch_prediction::SimpleBTB {
 public:
  explicit SnowBTB(const SnowBTBParams& params) : SimpleBTB(params) {}

  void update(ThreadID thread, Addr pc, const PCStateBase& target,
              branch_prediction::BranchType type, StaticInstPtr branch) override {
    if (const auto* ours = dynamic_cast<const ScalarInstruction*>(branch.get())) {
      SimpleBTB::update(thread, pc, ours->as_target(target), type, branch);
    }
  }
};

}  // namespace gem5::snow
