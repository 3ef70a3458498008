//===- GuaranteedTailCall.cpp - Tail calls under -tailcallopt -------------===//
//
// Stock pass: irtranslator
// Trigger:    A tail call between fastcc functions, where the target options
//             guarantee those. It writes the change of the stack size over the
//             callee, and a later pass crashes.
// Remedy:     Report an error, as SelectionDAG does.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace quadrille;

IRGuard quadrille::guardGuaranteedTailCall(Function &F,
                                           const TargetMachine &TM) {
  if (!TM.Options.GuaranteedTailCallOpt ||
      F.getCallingConv() != CallingConv::Fast)
    return {};
  return [&F, &TM](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->isTailCall() ||
        Call->getCallingConv() != CallingConv::Fast ||
        !isInTailCallPosition(*Call, TM))
      return Outcome::Unchanged;
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F,
        "the target cannot guarantee the tail call to '" +
            Call->getCalledOperand()->getName() +
            "'; compile without -tailcallopt",
        I.getDebugLoc()));
    Call->setTailCallKind(CallInst::TCK_None);
    return Outcome::Changed;
  };
}
