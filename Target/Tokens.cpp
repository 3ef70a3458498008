//===- Tokens.cpp - Convergence tokens in IR ------------------------------===//

#include "quadrille/Target/Tokens.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

void quadrille::addMissingTokens(Function &F) {
  if (none_of(instructions(F), IsaPred<ConvergenceControlInst>))
    return;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isConvergent() || isa<ConvergenceControlInst>(Call) ||
        Call->getConvergenceControlToken())
      continue;
    Value *Anchor = IRBuilder<>(Call).CreateIntrinsic(
        Intrinsic::experimental_convergence_anchor, {});
    ReplaceInstWithInst(Call, CallBase::addOperandBundle(
                                  Call, LLVMContext::OB_convergencectrl,
                                  OperandBundleDef("convergencectrl", Anchor)));
  }
}
