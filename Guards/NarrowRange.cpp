//===- NarrowRange.cpp - The range of a narrow kernel argument ------------===//
//
// Stock pass: amdgpu-lower-kernel-arguments
// Trigger:    A kernel argument of under 32 bits with a range. It puts that on
//             a load of a whole dword, which is invalid IR.
// Remedy:     Drop the range.
// Upstream:   llvm/llvm-project 207655
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

static bool hasNarrowRange(const Argument &Arg) {
  return Arg.hasAttribute(Attribute::Range) &&
         Arg.getType()->getScalarSizeInBits() < 32;
}

IRGuard quadrille::guardNarrowRange(Function &F, const TargetMachine &) {
  if (!F.hasKernelCallingConv() || none_of(F.args(), hasNarrowRange))
    return {};
  return [&F](Instruction &I) {
    if (&I != F.front().getTerminator())
      return Outcome::Unchanged;
    for (Argument &Arg : make_filter_range(F.args(), hasNarrowRange))
      Arg.removeAttr(Attribute::Range);
    return Outcome::Changed;
  };
}
