//===- Marks.cpp - What the plan tells the pass after allocation ----------===//
//
// The operands are, in this order:
//
//   implicit-def early-clobber SavedExec, implicit LiveMask
//   implicit-def early-clobber SavedSCC                       (if needed)
//
// An early clobber shares its register with no other operand, and a call does
// not overwrite it. The target has no implicit ones but in inline assembly.
//
//===----------------------------------------------------------------------===//

#include "Marks.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static bool isScratchOperand(const MachineInstr &MI, unsigned Index) {
  if (Index >= MI.getNumOperands())
    return false;
  const MachineOperand &MO = MI.getOperand(Index);
  return MO.isReg() && MO.isImplicit() && MO.isEarlyClobber() &&
         (!MI.isInlineAsm() || MI.findInlineAsmFlagIdx(Index) < 0);
}

static std::optional<unsigned> findFirstOperand(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  for (unsigned Index =
           Desc.getNumOperands() + Desc.NumImplicitUses + Desc.NumImplicitDefs;
       Index + 1 < MI.getNumOperands(); ++Index)
    if (isScratchOperand(MI, Index))
      return Index;
  return std::nullopt;
}

void wqm::addWindowRegisters(MachineInstr &MI, const WindowRegisters &Regs) {
  MachineInstrBuilder Builder(*MI.getMF(), MI);
  auto AddScratch = [&](Register Reg) {
    Builder.addDef(Reg, RegState::Implicit | RegState::EarlyClobber |
                            RegState::Dead);
  };
  AddScratch(Regs.SavedExec);
  Builder.addUse(Regs.LiveMask, RegState::Implicit);
  if (Regs.SavedSCC)
    AddScratch(Regs.SavedSCC);
}

std::optional<WindowRegisters>
wqm::findWindowRegisters(const MachineInstr &MI) {
  std::optional<unsigned> First = findFirstOperand(MI);
  if (!First)
    return std::nullopt;
  auto At = [&](unsigned Offset) {
    return MI.getOperand(*First + Offset).getReg();
  };
  return WindowRegisters{At(1), At(0),
                         isScratchOperand(MI, *First + 2) ? At(2) : Register()};
}

void wqm::clearMarks(MachineInstr &MI) {
  MI.clearFlags(MayBeExact | IsStrict);
  if (std::optional<unsigned> First = findFirstOperand(MI))
    for (unsigned Left = isScratchOperand(MI, *First + 2) ? 3 : 2; Left; --Left)
      MI.removeOperand(*First);
}
