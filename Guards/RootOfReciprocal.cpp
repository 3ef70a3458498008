//===- RootOfReciprocal.cpp - sqrt(1 / x) is not always rsq(x) ------------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    The square root of a reciprocal of halves, under contract. It
//             makes llvm.amdgcn.rsq of that, which gives a NaN for -inf in
//             place of -0, and -inf for -0 in place of a NaN.
// Remedy:     Take contract from the reciprocal, unless it is that of a root.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardRootOfReciprocal(MachineFunction &, const Subtarget &ST) {
  return Guard({G_INTRINSIC}, [&MRI = ST.MRI](MachineInstr &MI) {
    // Only for halves is a G_FSQRT left.
    if (!isCallTo(MI, Intrinsic::amdgcn_rcp) ||
        MRI.getType(MI.getOperand(0).getReg()) != S16 ||
        !MI.getFlag(MachineInstr::FmContract) ||
        MI.getFlag(MachineInstr::FmNoInfs))
      return Outcome::Unchanged;
    auto IsRoot = [](const MachineInstr &Other) {
      return Other.getOpcode() == G_FSQRT;
    };
    if (IsRoot(*MRI.getVRegDef(MI.getOperand(2).getReg())) &&
        none_of(MRI.use_nodbg_instructions(MI.getOperand(0).getReg()), IsRoot))
      return Outcome::Unchanged;
    MI.clearFlag(MachineInstr::FmContract);
    return Outcome::Changed;
  });
}
