//===- DenormalConstant.cpp - Do not fold what the hardware flushes -------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    Arithmetic on a denormal constant, in a function that takes such
//             inputs for zero. It folds that with no regard to the mode.
// Remedy:     Make the constant an integer with the same bits, which it does
//             not fold.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardDenormalConstant(MachineFunction &MF, const Subtarget &) {
  return Guard({TargetOpcode::G_FCONSTANT}, [&MF](MachineInstr &MI) {
    const APFloat &K = MI.getOperand(1).getFPImm()->getValue();
    if (!K.isDenormal() ||
        MF.getDenormalMode(K.getSemantics()).Input == DenormalMode::IEEE)
      return Outcome::Unchanged;
    MachineIRBuilder(MI).buildConstant(MI.getOperand(0), K.bitcastToAPInt());
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}
