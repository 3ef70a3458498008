//===- OutputModifier.cpp - A modifier has the type of its result ---------===//
//
// Stock pass: si-fold-operands
// Trigger:    A float that is doubled, halved or clamped, and whose bits an
//             instruction of another type has made. It makes a modifier of that
//             instruction.
// Remedy:     Give that result a second reader, a KILL, which goes as dead
//             code.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The first type in the name of \p MI, such as F32, is that of its result.
/// Empty for a pair.
static StringRef findResultType(const MachineInstr &MI, const Subtarget &ST) {
  for (StringRef Word : split(ST.TII.getName(MI.getOpcode()), '_')) {
    if (Word.starts_with("PK"))
      break;
    if (Word.size() > 1 && all_of(Word.drop_front(), isDigit))
      return Word;
  }
  return "";
}

static MachineInstr *findSource(const MachineOperand &Input,
                                const Subtarget &ST) {
  if (!Input.isReg() || !Input.getReg().isVirtual())
    return nullptr;
  Register Source = ST.TRI.lookThruCopyLike(Input.getReg(), &ST.MRI);
  return Source.isVirtual() ? ST.MRI.getVRegDef(Source) : nullptr;
}

/// The instruction whose result \p MI multiplies by a constant, adds to itself,
/// or clamps as a maximum of it and itself.
static MachineInstr *findScaled(const MachineInstr &MI, const Subtarget &ST) {
  // Each input follows its modifiers.
  if (MI.getNumExplicitOperands() < 5)
    return nullptr;
  const MachineOperand &X = MI.getOperand(2), &Y = MI.getOperand(4);
  MachineInstr *Left = findSource(X, ST), *Right = findSource(Y, ST);
  if (ST.family(MI) != Family::FloatMultiply)
    return Left == Right ? Left : nullptr;
  auto IsConstant = [](const MachineOperand &MO, const MachineInstr *Def) {
    return MO.isImm() || (Def && Def->isMoveImmediate());
  };
  return IsConstant(Y, Right) ? Left : IsConstant(X, Left) ? Right : nullptr;
}

Guard quadrille::guardOutputModifier(MachineFunction &, const Subtarget &ST) {
  return Guard(
      {Family::FloatAdd, Family::FloatMax, Family::FloatMultiply},
      [&ST, MayScale = !ST.usesIEEEMode()](MachineInstr &MI) {
        if (!MayScale && ST.family(MI) != Family::FloatMax)
          return Outcome::Unchanged;
        MachineInstr *Scaled = findScaled(MI, ST);
        // Only what reads or makes floats has such a modifier.
        if (!Scaled ||
            !Scaled->readsRegister(ST.reg(PhysReg::MODE), /*TRI=*/nullptr) ||
            !ST.MRI.hasOneNonDBGUser(Scaled->getOperand(0).getReg()) ||
            findResultType(*Scaled, ST) == findResultType(MI, ST))
          return Outcome::Unchanged;
        BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                ST.TII.get(TargetOpcode::KILL))
            .addUse(Scaled->getOperand(0).getReg());
        return Outcome::Changed;
      });
}
