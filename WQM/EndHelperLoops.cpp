//===- EndHelperLoops.cpp - Let helpers leave a loop with their quad ------===//
//
// A helper lane skips atomics, and has garbage for their results. A loop whose
// end depends on one, as a loop around a compare-and-swap does, could keep that
// lane for ever. So it stays only while a live lane of its quad does.
//
// After structurizecfg a loop has one branch back, and its condition has all
// that decides whether a lane goes round again.
//
//===----------------------------------------------------------------------===//

#include "Calls/Callee.h"
#include "Calls/Traits.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// Whether \p I gives a result that helper lanes do not get.
static bool isSkippedByHelpers(const Instruction &I) {
  if (I.use_empty())
    return false;
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return true;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || Call->isInlineAsm() || !Call->mayWriteToMemory())
    return false;
  const Function *Callee = Call->getCalledFunction();
  if (isRealCall(*Call))
    return !Callee || !isSafeForHelpers(*Callee);
  return Callee->getName().contains(".atomic.") ||
         is_contained({Intrinsic::amdgcn_ds_append,
                       Intrinsic::amdgcn_ds_consume,
                       Intrinsic::amdgcn_ds_ordered_add,
                       Intrinsic::amdgcn_ds_ordered_swap},
                      Call->getIntrinsicID());
}

static bool isPrivate(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace() ==
         AMDGPUAS::PRIVATE_ADDRESS;
}

namespace {

/// Garbage spreads as divergence does: through operands, to the phis where a
/// branch on it joins, and out of loops. So LLVM's analysis can follow it.
class GarbageAsDivergence
    : public TargetTransformInfoImplCRTPBase<GarbageAsDivergence> {
public:
  GarbageAsDivergence(const DataLayout &DL, bool IsOnStack)
      : TargetTransformInfoImplCRTPBase(DL), IsOnStack(IsOnStack) {}

  bool hasBranchDivergence(const Function *) const override { return true; }
  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    const auto *I = dyn_cast<Instruction>(V);
    const auto *Load = dyn_cast<LoadInst>(V);
    return (I && isSkippedByHelpers(*I)) ||
                   (IsOnStack && Load && isPrivate(Load->getPointerOperand()))
               ? InstructionUniformity::NeverUniform
               : InstructionUniformity::Default;
  }

private:
  bool IsOnStack;
};

class EndHelperLoops : public FunctionPass {
public:
  static char ID;

  EndHelperLoops() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: end loops for helper lanes";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};

/// Holds the analysis, and all that it refers to.
class Garbage {
public:
  Garbage(Function &F, bool IsOnStack) {
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    Analyses.registerPass([] { return DominatorTreeAnalysis(); });
    Analyses.registerPass([] { return CycleAnalysis(); });
    Analyses.registerPass([] { return UniformityInfoAnalysis(); });
    Analyses.registerPass([=] {
      return TargetIRAnalysis([=](const Function &F) {
        return TargetTransformInfo(std::make_unique<GarbageAsDivergence>(
            F.getDataLayout(), IsOnStack));
      });
    });
    Spread = &Analyses.getResult<UniformityInfoAnalysis>(F);
    Tree = &Analyses.getResult<DominatorTreeAnalysis>(F);
  }

  bool reaches(const Use &U) const { return Spread->isDivergentUse(U); }
  const DominatorTree &tree() const { return *Tree; }

private:
  FunctionAnalysisManager Analyses;
  const UniformityInfo *Spread;
  const DominatorTree *Tree;
};

} // namespace

char EndHelperLoops::ID = 0;

Pass *quadrille::createEndHelperLoopsPass() { return new EndHelperLoops(); }

static bool usesHelpers(const Function &F) {
  return F.hasFnAttribute("amdgpu-ps-wqm-outputs") ||
         any_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return asksForHelpers(I) ||
                  (Call && Call->hasFnAttr(TakesDerivativesAttr));
         });
}

static void leaveWithQuad(BranchInst &Latch, bool StaysIfTrue) {
  IRBuilder<> B(&Latch);
  Value *Condition = B.CreateFreeze(Latch.getCondition());
  Value *Stays = StaysIfTrue ? Condition : B.CreateNot(Condition);
  Value *IsLive = B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {});
  Stays = B.CreateAnd(Stays, B.CreateIntrinsic(Intrinsic::amdgcn_wqm_vote,
                                               {B.CreateAnd(Stays, IsLive)}));
  Latch.setCondition(StaysIfTrue ? Stays : B.CreateNot(Stays));
}

bool EndHelperLoops::runOnFunction(Function &F) {
  if (F.size() == 1 || none_of(instructions(F), isSkippedByHelpers) ||
      !usesHelpers(F))
    return false;

  std::optional<Garbage> Found(std::in_place, F, /*IsOnStack=*/false);
  if (any_of(instructions(F), [&](const Instruction &I) {
        const auto *Store = dyn_cast<StoreInst>(&I);
        return Store && isPrivate(Store->getPointerOperand()) &&
               Found->reaches(Store->getOperandUse(0));
      }))
    Found.emplace(F, /*IsOnStack=*/true);

  SmallVector<std::pair<BranchInst *, bool>> Latches;
  for (BasicBlock &BB : F)
    if (auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
        Branch && Branch->isConditional() &&
        Found->reaches(Branch->getOperandUse(0)))
      for (unsigned Side : {0, 1})
        if (Found->tree().dominates(Branch->getSuccessor(Side), &BB))
          Latches.emplace_back(Branch, Side == 0);
  for (auto [Latch, StaysIfTrue] : Latches)
    leaveWithQuad(*Latch, StaysIfTrue);
  return !Latches.empty();
}
