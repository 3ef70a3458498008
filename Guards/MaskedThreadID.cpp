//===- MaskedThreadID.cpp - Keep a masked thread ID divergent -------------===//
//
// Stock pass: uniformity
// Trigger:    workitem.id.x & m, where m has zeros for the bits that number the
//             lanes. That counts as uniform even if m is not.
// Remedy:     Unless m is a constant, freeze the ID, which hides it from the
//             match.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace quadrille;

static Outcome hideThreadID(Instruction &I, unsigned LaneBits) {
  for (Use &ID : I.operands()) {
    Value *Mask = I.getOperand(1 - ID.getOperandNo());
    if (!matchIntrinsic(ID, {Intrinsic::amdgcn_workitem_id_x}) ||
        isa<Constant>(Mask) ||
        computeKnownBits(Mask, I.getDataLayout()).countMinTrailingZeros() <
            LaneBits)
      continue;
    ID.set(new FreezeInst(ID, "", I.getIterator()));
    return Outcome::Changed;
  }
  return Outcome::Unchanged;
}

IRGuard quadrille::guardMaskedThreadID(Function &F, const TargetMachine &TM) {
  if (!Intrinsic::getDeclarationIfExists(F.getParent(),
                                         Intrinsic::amdgcn_workitem_id_x))
    return {};
  unsigned LaneBits = Log2_32(getWaveSize(*TM.getSubtargetImpl(F)));
  return IRGuard({Instruction::And}, [LaneBits](Instruction &I) {
    return hideThreadID(I, LaneBits);
  });
}
