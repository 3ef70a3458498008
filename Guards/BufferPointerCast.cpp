//===- BufferPointerCast.cpp - Erase casts of a buffer pointer to itself --===//
//
// Stock pass: amdgpu-lower-buffer-fat-pointers
// Trigger:    A bitcast of a buffer pointer, which codegenprepare makes of an
//             offset of zero. It becomes a bitcast of a struct, which is not
//             valid IR.
// Remedy:     Erase the cast.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static Outcome eraseCast(Instruction &I) {
  if (!isBufferPointer(I.getType()) ||
      I.getOperand(0)->getType() != I.getType() || I.getOperand(0) == &I)
    return Outcome::Unchanged;
  I.replaceAllUsesWith(I.getOperand(0));
  I.eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardBufferPointerCast(Function &, const TargetMachine &) {
  return IRGuard({Instruction::BitCast}, eraseCast);
}
