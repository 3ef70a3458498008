//===- PoisonAtomic.cpp - A narrow atomic leaves its neighbours alone -----===//
//
// Stock pass: atomic-expand
// Trigger:    An atomic on under 32 bits, with a value that is poison. It
//             merges that into the whole dword, which is then poison too.
// Remedy:     Freeze the value.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace quadrille;

static Outcome freezeValue(Instruction &Atomic) {
  Use &Stored = Atomic.getOperandUse(Atomic.getNumOperands() - 1);
  if (Atomic.getDataLayout().getTypeSizeInBits(Stored->getType()) >= 32 ||
      isGuaranteedNotToBeUndefOrPoison(Stored))
    return Outcome::Unchanged;
  Stored.set(new FreezeInst(Stored, "", Atomic.getIterator()));
  return Outcome::Changed;
}

IRGuard quadrille::guardPoisonAtomic(Function &, const TargetMachine &) {
  return IRGuard({Instruction::AtomicRMW, Instruction::AtomicCmpXchg},
                 freezeValue);
}
