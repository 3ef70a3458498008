//===- MSAAMergeGuard.cpp - Keep loads of different channels apart --------===//
//
// amdgpu-image-intrinsic-opt turns loads of several samples of one texel into
// one image_msaa_load. It compares every argument but the dmask, and does not
// expect a status result. The loss happens on IR, so the guard acts there: it
// passes the first coordinate through a bitcast that changes nothing, one for
// each group of loads that may be merged. EarlyCSE removes the bitcasts.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace quadrille;

namespace {

class MSAAMergeGuard : public FunctionPass {
public:
  static char ID;

  MSAAMergeGuard() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille MSAA load merge guard";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char MSAAMergeGuard::ID = 0;

Pass *quadrille::createMSAAMergeGuardPass() { return new MSAAMergeGuard(); }

static bool separateChannels(BasicBlock &BB) {
  SmallDenseMap<std::pair<Value *, Value *>, Value *> Aliases;
  bool Changed = false;
  for (Instruction &I : BB) {
    auto *Load = dyn_cast<IntrinsicInst>(&I);
    const ImageIntrinsic *Form =
        Load ? ImageIntrinsic::get(Load->getIntrinsicID()) : nullptr;
    if (!Form || Form->Kind != ImageIntrinsic::Operation::Load ||
        !Form->isMultisampled())
      continue;

    Use &X = Load->getArgOperandUse(Form->index(ImageArg::Coordinates));
    Value *DMask = Load->getArgOperand(Form->index(ImageArg::DMask));
    // A load with a status is a group of its own.
    Value *Group = Load->getType()->isStructTy() ? Load : DMask;
    Value *&Alias = Aliases[{X.get(), Group}];
    if (!Alias)
      Alias = new BitCastInst(X, X->getType(), "", Load->getIterator());
    X.set(Alias);
    Changed = true;
  }
  return Changed;
}

bool MSAAMergeGuard::runOnFunction(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    Changed |= separateChannels(BB);
  return Changed;
}
