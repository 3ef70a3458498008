//===- DivergentTailCall.cpp - Only some lanes make a tail call -----------===//
//
// Stock pass: amdgpu-unify-divergent-exit-nodes
// Trigger:    A musttail call in one of several exits. It leaves that exit
//             apart, so the lanes that wait for another never run again.
// Remedy:     Make it a plain tail call, which stays one unless lanes part
//             ahead of it.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome allowReturn(Instruction &I) {
  CallInst *Call = I.getParent()->getTerminatingMustTailCall();
  if (!Call)
    return Outcome::Unchanged;
  Call->setTailCallKind(CallInst::TCK_Tail);
  return Outcome::Changed;
}

IRGuard quadrille::guardDivergentTailCall(Function &F, const TargetMachine &) {
  // Only such a call hands on variadic arguments.
  if (F.size() == 1 || F.isVarArg())
    return {};
  return IRGuard({Instruction::Ret}, allowReturn);
}
