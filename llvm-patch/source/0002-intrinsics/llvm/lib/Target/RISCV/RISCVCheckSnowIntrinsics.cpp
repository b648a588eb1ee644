// Reports each call of a SNOW intrinsic that no pattern would match, and
// removes it, since instruction selection could only crash on it.

#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"
#include <array>
#include <optional>

using namespace llvm;

namespace {

struct Range {
  int Least, Most;
};

struct SnowIntrinsic {
  StringLiteral Name;
  std::array<StringLiteral, 2> Features; // the second may be empty
  unsigned LeastXLen, MostXLen;
  StringLiteral Elements; // empty for a scalar one
  StringLiteral VectorTypes;
  unsigned FirstImmediate;
  std::array<std::optional<Range>, 3> Immediates;
};

constexpr SnowIntrinsic SnowIntrinsics[] = {
#define SNOW_INTRINSIC(...) {__VA_ARGS__},
#include "RISCVSnowIntrinsics.def"
#undef SNOW_INTRINSIC
};

const SnowIntrinsic *lookUp(const IntrinsicInst &Call) {
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  Name.consume_back(".mask");
  const auto *Found = find_if(
      SnowIntrinsics, [&](const SnowIntrinsic &It) { return It.Name == Name; });
  return Found == std::end(SnowIntrinsics) ? nullptr : Found;
}

std::string findScalarProblem(const IntrinsicInst &Call,
                              const SnowIntrinsic &Info, unsigned XLen) {
  if (XLen < Info.LeastXLen || XLen > Info.MostXLen)
    return formatv("needs RV{0}", Info.LeastXLen);
  const auto IsWrong = [&](const Value *It) {
    return It->getType()->isIntegerTy() && !It->getType()->isIntegerTy(XLen);
  };
  if (IsWrong(&Call) ||
      std::any_of(Call.arg_begin(), Call.arg_begin() + Info.FirstImmediate,
                  IsWrong))
    return formatv("needs i{0} operands", XLen);
  return {};
}

std::string findVectorProblem(const IntrinsicInst &Call,
                              const SnowIntrinsic &Info, unsigned XLen,
                              const TargetLowering &Lowering) {
  // Its name ends with its vector types, and then with the type of its vl.
  const size_t Stem = Intrinsic::getBaseName(Call.getIntrinsicID()).size() + 1;
  const StringRef Types =
      Call.getCalledFunction()->getName().drop_front(Stem).rsplit('.').first;
  const auto IsIllegal = [&](const Value *It) {
    return It->getType()->isVectorTy() &&
           !Lowering.isTypeLegal(EVT::getEVT(It->getType()));
  };
  if (!Info.VectorTypes.contains((" " + Types + " ").str()) ||
      any_of(Call.args(), IsIllegal))
    return formatv("needs a register group of {0} elements", Info.Elements);

  const auto *Policy = cast<ConstantInt>(Call.getOperand(Call.arg_size() - 1));
  if (Policy->getBitWidth() != XLen)
    return formatv("needs an i{0} vl", XLen);
  if (Policy->getZExtValue() > 3)
    return "needs a policy from 0 to 3";
  return {};
}

// Empty if the call can be selected.
std::string findProblem(const IntrinsicInst &Call, const SnowIntrinsic &Info,
                        const TargetSubtargetInfo &STI) {
  for (const StringRef Feature : Info.Features)
    if (!Feature.empty() && !STI.checkFeatures(("+" + Feature).str()))
      return formatv("needs the '{0}' extension", Feature);

  unsigned Operand = Info.FirstImmediate;
  for (const std::optional<Range> &Legal : Info.Immediates) {
    if (!Legal)
      break;
    const auto *Imm = cast<ConstantInt>(Call.getOperand(Operand++));
    if (Imm->getSExtValue() < Legal->Least || Imm->getSExtValue() > Legal->Most)
      return formatv("needs argument {0} to be from {1} to {2}", Operand,
                     Legal->Least, Legal->Most);
  }

  const unsigned XLen = STI.getTargetTriple().getArchPointerBitWidth();
  return !Info.Elements.empty()
             ? findVectorProblem(Call, Info, XLen, *STI.getTargetLowering())
             : findScalarProblem(Call, Info, XLen);
}

class RISCVCheckSnowIntrinsics : public FunctionPass {
public:
  static inline char ID = 0;
  RISCVCheckSnowIntrinsics() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "RISC-V check SNOW intrinsics";
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override {
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      const auto *Call = dyn_cast<IntrinsicInst>(&I);
      const SnowIntrinsic *Info = Call ? lookUp(*Call) : nullptr;
      if (!Info)
        continue;
      const std::string Problem =
          findProblem(*Call, *Info, *TM.getSubtargetImpl(F));
      if (Problem.empty())
        continue;
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F, Info->Name + " " + Problem, I.getDebugLoc()));
      if (!I.use_empty())
        I.replaceAllUsesWith(PoisonValue::get(I.getType()));
      I.eraseFromParent();
      Changed = true;
    }
    return Changed;
  }
};

} // namespace

namespace llvm {
FunctionPass *createRISCVCheckSnowIntrinsicsPass() {
  return new RISCVCheckSnowIntrinsics();
}
} // namespace llvm
