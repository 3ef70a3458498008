//===- Booleans.cpp - The two forms of a boolean --------------------------===//

#include "Booleans.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace quadrille;

Booleans::Booleans(MachineIRBuilder &B, const Subtarget &ST)
    : B(B), MRI(*B.getMRI()), ST(ST), SGPR(&ST.bank(Bank::SGPR)),
      VCC(&ST.bank(Bank::VCC)) {}

bool Booleans::isScalarBoolean(Register Reg) const {
  return MRI.getType(Reg) == S1 && ST.bankOf(Reg) == Bank::SGPR;
}

std::optional<bool> Booleans::findConstant(Register Boolean) const {
  if (std::optional<ValueAndVReg> Constant =
          getIConstantVRegValWithLookThrough(Boolean, MRI))
    return Constant->Value.getBoolValue();
  // Any value will do for an undefined one, if all lanes agree on it.
  if (mi_match(Boolean, MRI,
               m_any_of(m_GImplicitDef(), m_GTrunc(m_GImplicitDef()))))
    return false;
  return std::nullopt;
}

/// A flag that exists already.
Register Booleans::findFlag(Register Boolean) const {
  if (Register Known = Flags.lookup(Boolean))
    return Known;
  Register Wide;
  if (!mi_match(Boolean, MRI, m_GTrunc(m_Reg(Wide))) ||
      MRI.getType(Wide) != S32)
    return {};
  const MachineInstr *Def = MRI.getVRegDef(Wide);
  const auto *Carry = dyn_cast<GAddSubCarryOut>(Def);
  bool ComesFromSCC =
      isa<GAnyCmp>(Def) || (Carry && Carry->getCarryOutReg() == Wide);
  return ComesFromSCC ? Wide : Register();
}

// A conversion right after the definition serves every use, and SCC often still
// holds the value there.
void Booleans::moveAfterDefinition(Register Reg) {
  moveAfter(*MRI.getVRegDef(Reg), B);
}

Register Booleans::ballot(Register Boolean) {
  Register Mask = mask(Boolean);
  return B
      .buildIntrinsic(Intrinsic::amdgcn_ballot,
                      DstOp(SGPR, LLT::scalar(ST.waveSize())))
      .addUse(Mask)
      .getReg(0);
}

Register Booleans::inverseBallot(Register Lanes) {
  return B.buildIntrinsic(Intrinsic::amdgcn_inverse_ballot, DstOp(VCC, S1))
      .addUse(Lanes)
      .getReg(0);
}

Register Booleans::flag(Register Boolean) {
  if (std::optional<bool> Constant = findConstant(Boolean))
    return B.buildConstant({SGPR, S32}, *Constant).getReg(0);

  if (!isScalarBoolean(Boolean)) {
    LLT WaveTy = LLT::scalar(ST.waveSize());
    Register Lanes = ballot(Boolean);
    return B
        .buildICmp(CmpInst::ICMP_NE, {SGPR, S32}, Lanes,
                   B.buildConstant({SGPR, WaveTy}, 0))
        .getReg(0);
  }

  if (Register Known = findFlag(Boolean))
    return Known;
  SaveAndRestore Position(B.getState());
  moveAfterDefinition(Boolean);
  return Flags[Boolean] = B.buildZExt({SGPR, S32}, Boolean).getReg(0);
}

Register Booleans::mask(Register Boolean) {
  if (ST.bankOf(Boolean) == Bank::VCC)
    return Boolean;
  if (std::optional<bool> Constant = findConstant(Boolean))
    return B.buildConstant({VCC, S1}, *Constant ? -1 : 0).getReg(0);
  if (!isScalarBoolean(Boolean))
    return B.buildCopy({VCC, S1}, Boolean).getReg(0);

  if (Register Known = Masks.lookup(Boolean))
    return Known;
  // All lanes or none, so that the mask holds under any EXEC.
  Register Flag = flag(Boolean);
  SaveAndRestore Position(B.getState());
  moveAfterDefinition(Flag);
  DstOp Wave(SGPR, LLT::scalar(ST.waveSize()));
  auto All = B.buildConstant(Wave, -1);
  auto None = B.buildConstant(Wave, 0);
  return Masks[Boolean] =
             inverseBallot(B.buildSelect(Wave, Flag, All, None).getReg(0));
}

Register Booleans::activeMask(Register Boolean) {
  return inverseBallot(ballot(Boolean));
}

Register Booleans::defineFromFlag(Register Boolean) {
  Register Flag = MRI.createVirtualRegister({SGPR, S32});
  MRI.setRegBank(Boolean, *SGPR);
  B.buildTrunc(Boolean, Flag);
  return Flags[Boolean] = Flag;
}

bool Booleans::tryToKeepScalar(MachineInstr &MI) {
  auto IsScalar = [&](const MachineOperand &MO) {
    return ST.bankOf(MO.getReg()) == Bank::SGPR;
  };
  auto IsScalarBoolean = [&](const MachineOperand &MO) {
    return isScalarBoolean(MO.getReg());
  };
  if (none_of(MI.all_uses(), IsScalarBoolean) ||
      !all_of(MI.all_uses(), IsScalar) ||
      any_of(MI.all_defs(), [&](const MachineOperand &Def) {
        return ST.bankOf(Def.getReg()) != Bank::None;
      }))
    return false;

  auto UseFlags = [&] {
    for (MachineOperand &Use : MI.all_uses())
      if (IsScalarBoolean(Use))
        Use.setReg(flag(Use.getReg()));
  };
  MachineOperand &Result = MI.getOperand(0);
  switch (MI.getOpcode()) {
  case TargetOpcode::G_BRCOND:
    UseFlags();
    return true;
  case TargetOpcode::G_SELECT:
    UseFlags();
    MRI.setRegBank(Result.getReg(), *SGPR);
    return true;
  case TargetOpcode::G_ZEXT:
  case TargetOpcode::G_ANYEXT:
    if (MRI.getType(Result.getReg()) != S32)
      return false;
    UseFlags();
    MI.setDesc(ST.TII.get(TargetOpcode::COPY));
    MRI.setRegBank(Result.getReg(), *SGPR);
    return true;
  case TargetOpcode::G_FREEZE:
    // STOCK-FAULT(scalar-freeze): The selector would put a frozen scalar
    // boolean in a lane mask. A flag is never undefined, so a copy will do.
    MI.setDesc(ST.TII.get(TargetOpcode::COPY));
    [[fallthrough]];
  case TargetOpcode::COPY:
  case TargetOpcode::G_AND:
  case TargetOpcode::G_OR:
  case TargetOpcode::G_XOR:
    UseFlags();
    moveAfter(MI, B);
    Result.setReg(defineFromFlag(Result.getReg()));
    return true;
  default:
    return false;
  }
}
