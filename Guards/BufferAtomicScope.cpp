//===- BufferAtomicScope.cpp - An atomic access loses its scope -----------===//
//
// Stock pass: amdgpu-lower-buffer-fat-pointers
// Trigger:    An atomic load or store through a buffer pointer. It becomes a
//             plain one, which may stay in a cache that other waves do not
//             share.
// Remedy:     Make it volatile, which goes past every cache.
// Upstream:   llvm/llvm-project 213585
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

template <typename AccessT> static Outcome makeVolatile(AccessT &Access) {
  if (!Access.isAtomic() || Access.isVolatile() ||
      !isBufferPointer(Access.getPointerOperandType()))
    return Outcome::Unchanged;
  StringRef Scope = Access.getContext()
                        .getSyncScopeName(Access.getSyncScopeID())
                        .value_or("");
  if (Scope.starts_with("singlethread") || Scope.starts_with("wavefront"))
    return Outcome::Unchanged;
  Access.setVolatile(true);
  return Outcome::Changed;
}

IRGuard quadrille::guardBufferAtomicScope(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Load, Instruction::Store}, [](Instruction &I) {
    auto *Load = dyn_cast<LoadInst>(&I);
    return Load ? makeVolatile(*Load) : makeVolatile(cast<StoreInst>(I));
  });
}
