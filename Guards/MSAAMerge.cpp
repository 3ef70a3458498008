//===- MSAAMerge.cpp - Keep loads of different channels apart -------------===//
//
// Stock pass: amdgpu-image-intrinsic-opt
// Trigger:    Loads of several samples of one texel, which it turns into one
//             image_msaa_load. It compares every argument but the dmask, and
//             expects a result with just one element for each channel.
// Remedy:     In the IR, pass the first coordinate through a bitcast that
//             changes nothing, one for each group of loads that may be merged.
//             EarlyCSE removes the bitcasts.
// Upstream:   llvm/llvm-project pull request 213264, for the dmask
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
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

static bool isKnownToMergeRightly(const IntrinsicInst &Load,
                                  const ImageIntrinsic &Form) {
  auto Immediate = [&](ImageArg Arg) {
    return cast<ConstantInt>(Load.getArgOperand(Form.index(Arg)))
        ->getZExtValue();
  };
  uint64_t DMask = Immediate(ImageArg::DMask);
  Type *Ty = Load.getType();
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Channels = popcount(DMask);
  bool FitsChannels = Vector
                          ? Channels > 1 && Channels <= Vector->getNumElements()
                          : Channels == 1;
  return isUInt<4>(DMask) && FitsChannels &&
         is_contained({16U, 32U}, Ty->getScalarSizeInBits()) &&
         !Immediate(ImageArg::TexFailControl) &&
         !(Immediate(ImageArg::CachePolicy) & VolatilePolicy);
}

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
    Value *Group = isKnownToMergeRightly(*Load, *Form) ? DMask : Load;
    Value *&Alias = Aliases[{X.get(), Group}];
    if (!Alias)
      Alias = new BitCastInst(X, X->getType(), "", Load->getIterator());
    X.set(Alias);
    OptimizationRemarkEmitter(BB.getParent(), nullptr).emit([&] {
      return OptimizationRemark("quadrille-msaa-merge-guard", "msaa-merge",
                                Load)
             << "kept an MSAA load from a merge with other channels";
    });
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
