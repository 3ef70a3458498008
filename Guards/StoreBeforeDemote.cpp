//===- StoreBeforeDemote.cpp - A store that a discarded pixel has made ----===//
//
// Stock pass: early-cse
// Trigger:    Two stores to one address, with a demote or a kill in between. It
//             erases the first, although some lanes never reach the second.
// Remedy:     Declare that those intrinsics read memory.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome declareRead(Instruction &I) {
  IntrinsicInst *Call = matchIntrinsic(
      &I, {Intrinsic::amdgcn_wqm_demote, Intrinsic::amdgcn_kill});
  if (!Call ||
      isRefSet(Call->getMemoryEffects().getModRef(IRMemLocation::Other)))
    return Outcome::Unchanged;
  // An attribute of the call could only narrow what the declaration says.
  Function *Declared = Call->getCalledFunction();
  Declared->setMemoryEffects(Declared->getMemoryEffects() |
                             MemoryEffects::readOnly());
  Call->removeFnAttr(Attribute::Memory);
  return Outcome::Changed;
}

IRGuard quadrille::guardStoreBeforeDemote(Function &F, const TargetMachine &) {
  if (none_of(std::array{Intrinsic::amdgcn_wqm_demote, Intrinsic::amdgcn_kill},
              [&](Intrinsic::ID ID) {
                return Intrinsic::getDeclarationIfExists(F.getParent(), ID);
              }))
    return {};
  return IRGuard({Instruction::Call}, declareRead);
}
