//===- BufferWeakExchange.cpp - Keep the flag of a weak exchange ----------===//
//
// Stock pass: amdgpu-lower-buffer-fat-pointers
// Trigger:    A weak cmpxchg through a buffer pointer. Its flag becomes poison.
// Remedy:     Make it strong, as the instruction is anyway.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome makeStrong(Instruction &I) {
  auto *Exchange = cast<AtomicCmpXchgInst>(&I);
  if (!Exchange->isWeak() ||
      !isBufferPointer(Exchange->getPointerOperand()->getType()))
    return Outcome::Unchanged;
  Exchange->setWeak(false);
  return Outcome::Changed;
}

IRGuard quadrille::guardBufferWeakExchange(Function &, const TargetMachine &) {
  return IRGuard({Instruction::AtomicCmpXchg}, makeStrong);
}
