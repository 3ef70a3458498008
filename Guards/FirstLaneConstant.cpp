//===- FirstLaneConstant.cpp - The first lane of a constant ---------------===//
//
// Stock pass: instruction-select
// Trigger:    A readfirstlane of a constant in a VGPR. It makes a scalar move
//             that reads the VGPR, and counts on a later fold to mend that.
// Remedy:     Make the constant in the SGPR.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

static Outcome makeScalar(MachineInstr &MI) {
  if (!isCallTo(MI, Intrinsic::amdgcn_readfirstlane))
    return Outcome::Unchanged;
  std::optional<APInt> Value =
      getIConstantVRegVal(MI.getOperand(2).getReg(), MI.getMF()->getRegInfo());
  if (!Value)
    return Outcome::Unchanged;
  MachineIRBuilder(MI).buildConstant(MI.getOperand(0), *Value);
  MI.eraseFromParent();
  return Outcome::Erased;
}

Guard quadrille::guardFirstLaneConstant(MachineFunction &, const Subtarget &) {
  return Guard({TargetOpcode::G_INTRINSIC_CONVERGENT}, makeScalar);
}
