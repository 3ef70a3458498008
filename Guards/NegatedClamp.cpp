//===- NegatedClamp.cpp - Keep a negation out of a clamp ------------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A negated med3(x, 0, 1), which it turns into med3(-x, -0, -1). A
//             median with a NaN is the least of the other two, so the first
//             gives -0 for a NaN, and the second -1.
// Remedy:     Hide the result behind a barrier, which quadrille-legalizer
//             removes.
// Upstream:   llvm/llvm-project pull request 203827
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

static bool isClamp(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  if (!isCallTo(MI, Intrinsic::amdgcn_fmed3))
    return false;
  auto HasInput = [&](double Value) {
    return any_of(MI.all_uses(), [&](const MachineOperand &MO) {
      const ConstantFP *K = getConstantFPVRegVal(MO.getReg(), MRI);
      return K && K->isExactlyValue(Value);
    });
  };
  return HasInput(0) && HasInput(1);
}

Guard quadrille::guardNegatedClamp(MachineFunction &MF, const Subtarget &) {
  return [&MRI = MF.getRegInfo()](MachineInstr &MI) {
    if (!isClamp(MI, MRI))
      return Outcome::Unchanged;
    MachineOperand &Result = MI.getOperand(0);
    Register Visible = Result.getReg();
    Result.setReg(MRI.cloneVirtualRegister(Visible));
    MachineIRBuilder B(MI);
    moveAfter(MI, B);
    B.buildInstr(TargetOpcode::G_CONSTANT_FOLD_BARRIER, {Visible},
                 {Result.getReg()});
    return Outcome::Changed;
  };
}
