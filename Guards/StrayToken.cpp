//===- StrayToken.cpp - Keep tokens to convergent opcodes -----------------===//
//
// Stock pass: irtranslator
// Trigger:    A convergent call, with a token, of an intrinsic that is not
//             declared convergent. It becomes a plain opcode that keeps the
//             token, which is not valid MIR. moved-derivative makes such calls.
// Remedy:     Make it a plain call, now that no IR pass will move it.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome dropToken(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !Call->getConvergenceControlToken() ||
      Call->getCalledFunction()->isConvergent())
    return Outcome::Unchanged;
  CallBase *Plain = CallBase::removeOperandBundle(
      Call, LLVMContext::OB_convergencectrl, Call->getIterator());
  Plain->setNotConvergent();
  Plain->copyMetadata(*Call);
  Call->replaceAllUsesWith(Plain);
  Call->eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardStrayToken(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, dropToken);
}
