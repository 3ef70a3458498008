//===- ShiftByZero.cpp - A shift by nothing keeps the sign ----------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A sign-extended value that is shifted left by 0, or multiplied by
//             1. It makes a zero extension of that. Up to 64 bits, another rule
//             drops the shift first.
// Remedy:     Put a barrier behind a wide extension, and behind a wide select,
//             of which the combiner may make one.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardShiftByZero(MachineFunction &, const Subtarget &ST) {
  return Guard({G_SEXT, G_SELECT}, [&ST](MachineInstr &MI) {
    LLT Ty = ST.MRI.getType(MI.getOperand(0).getReg());
    if (Ty.isPointerOrPointerVector() || Ty.getScalarSizeInBits() <= 64)
      return Outcome::Unchanged;
    hideBehind(G_CONSTANT_FOLD_BARRIER, MI.getOperand(0));
    return Outcome::Changed;
  });
}
