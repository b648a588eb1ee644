// Schedules for snow-inorder before register allocation. vsetvli is inserted
// later, so the generic strategy would interleave element widths at no cost to
// itself. This one stays with the current vl and vtype while it can.

#include "MCTargetDesc/RISCVBaseInfo.h"
#include "llvm/CodeGen/MachineScheduler.h"

using namespace llvm;

namespace {

bool needsVectorConfig(const MachineInstr &MI) {
  return RISCVII::hasVLOp(MI.getDesc().TSFlags);
}

bool haveSameConfig(const MachineInstr &A, const MachineInstr &B) {
  const MCInstrDesc &DescA = A.getDesc(), &DescB = B.getDesc();
  return RISCVII::getLMul(DescA.TSFlags) == RISCVII::getLMul(DescB.TSFlags) &&
         A.getOperand(RISCVII::getSEWOpNum(DescA))
             .isIdenticalTo(B.getOperand(RISCVII::getSEWOpNum(DescB))) &&
         A.getOperand(RISCVII::getVLOpNum(DescA))
             .isIdenticalTo(B.getOperand(RISCVII::getVLOpNum(DescB)));
}

class SnowStrategy : public GenericScheduler {
  const MachineInstr *LastVector = nullptr;

  bool changesConfig(const SchedCandidate &Cand) const {
    const MachineInstr &MI = *Cand.SU->getInstr();
    return LastVector && needsVectorConfig(MI) &&
           !haveSameConfig(MI, *LastVector);
  }

public:
  using GenericScheduler::GenericScheduler;

  void initPolicy(MachineBasicBlock::iterator Begin,
                  MachineBasicBlock::iterator End, unsigned Count) override {
    GenericScheduler::initPolicy(Begin, End, Count);
    LastVector = nullptr;
    if (std::any_of(Begin, End, needsVectorConfig)) {
      RegionPolicy.OnlyTopDown = true;
      RegionPolicy.OnlyBottomUp = false;
    }
  }

  void schedNode(SUnit *SU, bool IsTopNode) override {
    GenericScheduler::schedNode(SU, IsTopNode);
    if (needsVectorConfig(*SU->getInstr()))
      LastVector = SU->getInstr();
  }

protected:
  bool tryCandidate(SchedCandidate &Cand, SchedCandidate &TryCand,
                    SchedBoundary *Zone) const override {
    const bool Decided =
        Cand.isValid() && RegionPolicy.OnlyTopDown &&
        ((DAG->isTrackingPressure() &&
          tryPressure(TryCand.RPDelta.Excess, Cand.RPDelta.Excess, TryCand,
                      Cand, RegExcess, TRI, DAG->MF)) ||
         tryLess(changesConfig(TryCand), changesConfig(Cand), TryCand, Cand,
                 Cluster) ||
         tryGreater(int(TryCand.SU->getHeight()), int(Cand.SU->getHeight()),
                    TryCand, Cand, TopPathReduce));
    return Decided ? TryCand.Reason != NoCand
                   : GenericScheduler::tryCandidate(Cand, TryCand, Zone);
  }
};

} // namespace

namespace llvm {
ScheduleDAGInstrs *createRISCVSnowScheduler(MachineSchedContext *C) {
  auto *DAG = new ScheduleDAGMILive(C, std::make_unique<SnowStrategy>(C));
  DAG->addMutation(createCopyConstrainDAGMutation(DAG->TII, DAG->TRI));
  return DAG;
}
} // namespace llvm
