//===- SaturatingShift.cpp - Saturation does not distribute ---------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A saturating shift of logic on another. It shifts each input of
//             the logic instead, as it would for plain shifts.
// Remedy:     Put a barrier behind such a shift.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardSaturatingShift(MachineFunction &, const Subtarget &) {
  return Guard({G_SSHLSAT, G_USHLSAT}, [](MachineInstr &MI) {
    hideBehind(G_CONSTANT_FOLD_BARRIER, MI.getOperand(0));
    return Outcome::Changed;
  });
}
