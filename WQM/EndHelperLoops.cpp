//===- EndHelperLoops.cpp - Let helpers leave a loop with their quad ------===//
//
// A helper lane skips atomics, and has garbage for their results. A loop whose
// end depends on one, as a loop around a compare-and-swap does, could keep that
// lane for ever. So a lane with such a condition stays only while a live lane
// of its quad does.
//
// After structurizecfg a loop has one branch back, and its condition has all
// that decides whether a lane goes round again.
//
//===----------------------------------------------------------------------===//

#include "GarbageShadow.h"
#include "quadrille/Target/Tokens.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/IR/IRBuilder.h"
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

static void leaveWithQuad(ConditionalBranch &Latch, bool StaysIfTrue,
                          Value *HasGarbage) {
  IRBuilder<> B(&Latch);
  Value *Condition = B.CreateFreeze(Latch.getCondition());
  Value *Stays = StaysIfTrue ? Condition : B.CreateNot(Condition);
  Value *IsLive = B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {});
  Value *MayStay = B.CreateIntrinsic(Intrinsic::amdgcn_wqm_vote,
                                     {B.CreateAnd(Stays, IsLive)});
  if (HasGarbage != B.getTrue())
    MayStay = B.CreateOr(MayStay, B.CreateNot(HasGarbage));
  Stays = B.CreateAnd(Stays, MayStay);
  Latch.setCondition(StaysIfTrue ? Stays : B.CreateNot(Stays));
}

bool EndHelperLoops::runOnFunction(Function &F) {
  if (F.size() == 1 || !mayMeetGarbage(F))
    return false;

  GarbageFlow Garbage(F, isSkippedByHelpers);
  SmallVector<Instruction *> Latches;
  SmallVector<bool> StaysIfTrue;
  for (BasicBlock &BB : F)
    if (auto *Branch = asConditionalBranch(BB.getTerminator());
        Branch && Garbage.reaches(Branch->getOperandUse(0)))
      for (unsigned Side : {0, 1})
        if (Garbage.tree().dominates(Branch->getSuccessor(Side), &BB)) {
          Latches.push_back(Branch);
          StaysIfTrue.push_back(Side == 0);
        }

  SmallVector<Value *> Shadows =
      reachesHelperWork(F, Garbage)
          ? buildShadows(Latches)
          : SmallVector<Value *>(Latches.size(),
                                 ConstantInt::getTrue(F.getContext()));
  for (auto [Latch, IfTrue, Shadow] : zip(Latches, StaysIfTrue, Shadows))
    leaveWithQuad(cast<ConditionalBranch>(*Latch), IfTrue, Shadow);
  addMissingTokens(F);
  return !Latches.empty();
}
