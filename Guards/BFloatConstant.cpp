//===- BFloatConstant.cpp - The bits of a bfloat, read as a half ----------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A bfloat constant that is bitcast to a half, which leaves no
//             instruction. It folds what reads the half with the value of the
//             bfloat.
// Remedy:     Make the constant an integer with the same bits, which it does
//             not fold.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardBFloatConstant(MachineFunction &, const Subtarget &) {
  return Guard({TargetOpcode::G_FCONSTANT}, [](MachineInstr &MI) {
    const ConstantFP &K = *MI.getOperand(1).getFPImm();
    if (!K.getType()->isBFloatTy())
      return Outcome::Unchanged;
    MachineIRBuilder(MI).buildConstant(MI.getOperand(0),
                                       K.getValue().bitcastToAPInt());
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}
