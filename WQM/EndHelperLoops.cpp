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
#include "Calls/GarbageFlow.h"
#include "Calls/Traits.h"
#include "quadrille/Target/Tokens.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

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

static void leaveWithQuad(ConditionalBranch &Latch, bool StaysIfTrue) {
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

  GarbageFlow Garbage(F, isSkippedByHelpers);
  SmallVector<std::pair<ConditionalBranch *, bool>> Latches;
  for (BasicBlock &BB : F)
    if (auto *Branch = asConditionalBranch(BB.getTerminator());
        Branch && Garbage.reaches(Branch->getOperandUse(0)))
      for (unsigned Side : {0, 1})
        if (Garbage.tree().dominates(Branch->getSuccessor(Side), &BB))
          Latches.emplace_back(Branch, Side == 0);
  for (auto [Latch, StaysIfTrue] : Latches)
    leaveWithQuad(*Latch, StaysIfTrue);
  addMissingTokens(F);
  return !Latches.empty();
}
