//===- NegatedClamp.cpp - Keep a negation out of a clamp ------------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A negated median, such as the clamp med3(x, 0, 1), which it turns
//             into med3(-x, -0, -1). A median with a NaN is the least of the
//             other two, so the first gives -0 for a NaN, and the second -1.
//             It also moves a negation into a legacy product, whose zero is
//             always positive.
// Remedy:     Hide a median behind a barrier, which quadrille-legalizer
//             removes. The next combiner would fold the product too, so that
//             gets a hint that says nothing, and lasts until selection.
// Upstream:   llvm/llvm-project pull request 203827
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Sources.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

static bool isClamp(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  auto HasInput = [&](double Value) {
    return any_of(MI.all_uses(), [&](const MachineOperand &MO) {
      const ConstantFP *K = getConstantFPVRegVal(MO.getReg(), MRI);
      return K && K->isExactlyValue(Value);
    });
  };
  return HasInput(0) && HasInput(1);
}

/// An add may fuse with the product, and hands a negation on only if the sign
/// of a zero does not count.
static bool hideLegacyProduct(MachineInstr &Product, MachineRegisterInfo &MRI) {
  Register Result = Product.getOperand(0).getReg(), Hidden;
  if (Product.getFlag(MachineInstr::FmNsz))
    return false;
  for (MachineOperand &Use :
       make_early_inc_range(MRI.use_nodbg_operands(Result))) {
    const MachineInstr &Reader = *Use.getParent();
    if (Reader.getOpcode() == TargetOpcode::G_FADD &&
        none_of(Reader.all_uses(), [&](const MachineOperand &MO) {
          std::optional<APFloat> K = matchFloatConstant(MO.getReg(), MRI);
          return K && K->isZero();
        }))
      continue;
    if (!Hidden)
      Hidden = MRI.cloneVirtualRegister(Result);
    Use.setReg(Hidden);
  }
  if (!Hidden)
    return false;
  MachineIRBuilder B(Product);
  moveAfter(Product, B);
  B.buildAssertAlign(Hidden, Result, Align(1));
  return true;
}

Guard quadrille::guardNegatedClamp(MachineFunction &MF, const Subtarget &) {
  return Guard(
      {TargetOpcode::G_INTRINSIC}, [&MRI = MF.getRegInfo()](MachineInstr &MI) {
        if (isCallTo(MI, Intrinsic::amdgcn_fmul_legacy))
          return changedIf(hideLegacyProduct(MI, MRI));
        if (!isCallTo(MI, Intrinsic::amdgcn_fmed3) ||
            (MI.getFlag(MachineInstr::FmNoNans) && !isClamp(MI, MRI)))
          return Outcome::Unchanged;
        hideBehind(TargetOpcode::G_CONSTANT_FOLD_BARRIER, MI.getOperand(0));
        return Outcome::Changed;
      });
}
