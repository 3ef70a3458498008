//===- MovedDerivatives.cpp - Has a derivative left its quad? -------------===//
//
// In machine code, a derivative that was sunk into a divergent branch looks
// like one that the shader has there. So this runs on IR, on both sides of
// sink: the first run notes the block of each derivative, and the second
// compares.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Target/ImageIntrinsic.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace quadrille;

/// A derivative and the terminator of its block share a node of this kind.
static constexpr StringLiteral Home = "quadrille.home";

namespace {

class MovedDerivatives : public FunctionPass {
public:
  static char ID;

  MovedDerivatives() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: verify the places of derivatives";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<UniformityInfoWrapperPass>();
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char MovedDerivatives::ID = 0;

Pass *quadrille::createDerivativeVerifierPass() {
  return new MovedDerivatives();
}

static bool takesDerivative(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  const ImageIntrinsic *Form =
      Call ? ImageIntrinsic::get(Call->getIntrinsicID()) : nullptr;
  return Form && Form->hasImplicitDerivative();
}

static void noteHome(Instruction &I) {
  Instruction *End = I.getParent()->getTerminator();
  if (!End->hasMetadata(Home))
    End->setMetadata(Home, MDNode::getDistinct(I.getContext(), {}));
  I.setMetadata(Home, End->getMetadata(Home));
}

static bool hasPassedDivergentBranch(const Instruction &I, UniformityInfo &UI) {
  SmallSetVector<const BasicBlock *, 8> Way;
  Way.insert(I.getParent());
  for (unsigned Next = 0; Next != Way.size(); ++Next) {
    const BasicBlock *BB = Way[Next];
    if (Next && UI.hasDivergentTerminator(*BB))
      return true;
    if (BB->getTerminator()->getMetadata(Home) != I.getMetadata(Home))
      Way.insert_range(predecessors(BB));
  }
  return false;
}

bool MovedDerivatives::runOnFunction(Function &F) {
  auto Derivatives = make_filter_range(instructions(F), takesDerivative);
  if (none_of(F, [](const BasicBlock &BB) {
        return BB.getTerminator()->hasMetadata(Home);
      })) {
    for_each(Derivatives, noteHome);
    return !Derivatives.empty();
  }

  UniformityInfo &UI =
      getAnalysis<UniformityInfoWrapperPass>().getUniformityInfo();
  for (const Instruction &I : Derivatives)
    if (hasPassedDivergentBranch(I, UI))
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F,
          "[moved-derivative] a derivative was moved into a divergent branch",
          I.getDebugLoc()));
  for (Instruction &I : instructions(F))
    I.setMetadata(Home, nullptr);
  return true;
}
