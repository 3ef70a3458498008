//===- ClampGuard.cpp - Keep a negation out of a clamp --------------------===//
//
// The pre-legalizer combiner turns -med3(x, 0, 1) into med3(-x, -0, -1). A
// median with a NaN is the least of the other two, so the first gives -0 for a
// NaN, and the second -1. So we hide its result behind a barrier, which
// quadrille-legalizer removes.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

static bool isClamp(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  const auto *Median = dyn_cast<GIntrinsic>(&MI);
  if (!Median || !Median->is(Intrinsic::amdgcn_fmed3))
    return false;
  auto HasInput = [&](double Value) {
    return any_of(MI.all_uses(), [&](const MachineOperand &MO) {
      const ConstantFP *K = getConstantFPVRegVal(MO.getReg(), MRI);
      return K && K->isExactlyValue(Value);
    });
  };
  return HasInput(0) && HasInput(1);
}

static bool guardClamps(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (isClamp(MI, ST.MRI)) {
        MachineOperand &Result = MI.getOperand(0);
        Register Visible = Result.getReg();
        Result.setReg(MF.getRegInfo().cloneVirtualRegister(Visible));
        MachineIRBuilder B(MI);
        B.setInsertPt(MBB, std::next(MI.getIterator()));
        B.buildInstr(TargetOpcode::G_CONSTANT_FOLD_BARRIER, {Visible},
                     {Result.getReg()});
        Changed = true;
      }
  return Changed;
}

Pass *quadrille::createClampGuardPass() {
  return new PlainPass<guardClamps>("Quadrille clamp guard",
                                    InputStage::Generic, Purpose::Lowering,
                                    Preserves::CFG);
}
