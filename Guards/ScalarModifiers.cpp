//===- ScalarModifiers.cpp - Too many SGPRs behind changes of sign --------===//
//
// Stock pass: instruction-select
// Trigger:    A negation or absolute value in the scalar unit, which is copied
//             to a 16-bit or mix instruction. It becomes a modifier, and the
//             SGPR an operand, however many of those the instruction has.
// Remedy:     Copy first, and change the sign afterwards. That is a modifier
//             too, and si-fold-operands brings back the SGPRs that fit.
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

/// Whether \p MI may become part of an instruction that can select halves.
static bool maySelectHalves(const MachineInstr &MI, const Subtarget &ST) {
  auto Has16Bits = [&](unsigned I) {
    return ST.MRI.getType(MI.getOperand(I).getReg()) == S16;
  };
  switch (MI.getOpcode()) {
  case G_FADD:
  case G_FSUB:
  case G_FMUL:
  case G_FMA:
  case G_FMAD:
    return true;
  case G_FPEXT:
  case G_FCANONICALIZE:
  case G_FLDEXP:
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FMINNUM_IEEE:
  case G_FMAXNUM_IEEE:
  case G_FMINIMUM:
  case G_FMAXIMUM:
  case G_FMINIMUMNUM:
  case G_FMAXIMUMNUM:
  case G_STRICT_FMA:
    return Has16Bits(1);
  default:
    return (ST.is(MI, Op::G_AMDGPU_FMED3) ||
            isCallTo(MI, Intrinsic::amdgcn_fmed3) ||
            isCallTo(MI, Intrinsic::amdgcn_fmad_ftz) ||
            isCallTo(MI, Intrinsic::amdgcn_div_fixup) ||
            isCallTo(MI, Intrinsic::amdgcn_fdot2_f16_f16)) &&
           Has16Bits(0);
  }
}

static bool isModifier(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  if (MI.getOpcode() != G_FSUB)
    return MI.getOpcode() == G_FNEG || MI.getOpcode() == G_FABS;
  const ConstantFP *K = getConstantFPVRegVal(MI.getOperand(1).getReg(), MRI);
  return K && K->isZero();
}

/// If \p Input of \p Reader is an SGPR with modifiers, applies them to a copy.
static bool copyBeforeModifiers(MachineOperand &Input, MachineInstr &Reader,
                                const Subtarget &ST) {
  Register Value = Input.getReg();
  LLT Ty = ST.MRI.getType(Value);
  if (Ty != S16 && Ty != S32)
    return false;
  SmallVector<const MachineInstr *, 2> Modifiers;
  // The selector folds a negation and an absolute value, on both sides of an
  // extension.
  while (Modifiers.size() != 2) {
    const MachineInstr *Def = getDefIgnoringCopies(Value, ST.MRI);
    if (!Def || !isModifier(*Def, ST.MRI))
      break;
    Modifiers.push_back(Def);
    Value = Def->getOperand(Def->getNumOperands() - 1).getReg();
  }
  if (Modifiers.empty() || ST.bankOf(Value) != Bank::SGPR)
    return false;

  MachineIRBuilder B(Reader);
  DstOp Vector(&ST.bank(Bank::VGPR), Ty);
  Value = B.buildCopy(Vector, Value).getReg(0);
  for (const MachineInstr *Modifier : reverse(Modifiers)) {
    SmallVector<SrcOp, 2> Inputs(Modifier->uses());
    Inputs.back() = Value;
    Value = B.buildInstr(Modifier->getOpcode(), {Vector}, Inputs,
                         Modifier->getFlags())
                .getReg(0);
  }
  Input.setReg(Value);
  return true;
}

Guard quadrille::guardScalarModifiers(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX9Insts))
    return {};
  return [&ST](MachineInstr &MI) {
    if (!maySelectHalves(MI, ST) ||
        ST.bankOf(MI.getOperand(0).getReg()) != Bank::VGPR)
      return Outcome::Unchanged;
    bool Changed = false;
    for (MachineOperand &Input : MI.all_uses())
      Changed |= copyBeforeModifiers(Input, MI, ST);
    return changedIf(Changed);
  };
}
