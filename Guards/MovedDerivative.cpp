//===- MovedDerivative.cpp - Keep a derivative with its quad --------------===//
//
// Stock pass: sink, licm, and any other that moves calls
// Trigger:    A gather or a query of the level of detail. They read the
//             coordinates of the whole quad, but are not convergent, so they
//             and their coordinates sink into a branch that only some of its
//             lanes take.
// Remedy:     Make the call convergent.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "quadrille/Target/ImageIntrinsic.h"

using namespace llvm;
using namespace quadrille;

static Outcome makeConvergent(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  const ImageIntrinsic *Form =
      Call ? ImageIntrinsic::get(Call->getIntrinsicID()) : nullptr;
  if (!Form || !Form->hasImplicitDerivative() || Call->isConvergent())
    return Outcome::Unchanged;
  Call->setConvergent();
  return Outcome::Changed;
}

IRGuard quadrille::guardMovedDerivative(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, makeConvergent);
}
