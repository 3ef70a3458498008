//===- BufferPointerStore.cpp - Each store converts its own ---------------===//
//
// Stock pass: amdgpu-lower-buffer-fat-pointers
// Trigger:    A buffer pointer that is stored in two blocks. It converts that
//             to an integer in the first, and reads the result in the second.
// Remedy:     Give each store a frozen copy.
// Upstream:   llvm/llvm-project pull request 216962
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome copyValue(Instruction &I) {
  Value *Stored = cast<StoreInst>(I).getValueOperand();
  if (!isBufferPointer(Stored->getType()) ||
      (!isa<Constant>(Stored) && Stored->hasOneUse()))
    return Outcome::Unchanged;
  I.setOperand(0, new FreezeInst(Stored, "", I.getIterator()));
  return Outcome::Changed;
}

IRGuard quadrille::guardBufferPointerStore(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Store}, copyValue);
}
