//===- ShareM0.cpp - Set M0 once ------------------------------------------===//
//
// The selector sets M0 ahead of each interpolation, and later passes remove the
// repeats only within a block. In a pixel shader they all copy one argument.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The copy of an argument that \p Write moves to M0, if that is what it does.
static MachineInstr *findArgumentCopy(const MachineInstr &Write,
                                      const MachineRegisterInfo &MRI) {
  for (const MachineInstr *Copy = &Write; Copy && Copy->isFullCopy();) {
    Register Source = Copy->getOperand(1).getReg();
    if (Source.isPhysical())
      break;
    MachineInstr *Def = MRI.getVRegDef(Source);
    if (Def && Def->isFullCopy() && Def->getOperand(1).getReg().isPhysical())
      return Def->getParent()->isEntryBlock() ? Def : nullptr;
    Copy = Def;
  }
  return nullptr;
}

static bool shareM0(MachineFunction &MF, const Subtarget &ST) {
  MCRegister M0 = ST.reg(PhysReg::M0);
  if (!ST.MRI.isSSA() || !ST.MRI.isReserved(M0))
    return false;
  auto Writes = to_vector(make_pointer_range(ST.MRI.def_instructions(M0)));
  if (Writes.size() < 2)
    return false;
  MachineInstr *Argument = findArgumentCopy(*Writes.front(), ST.MRI);
  if (!Argument || ST.bankOf(Argument->getOperand(0).getReg()) != Bank::SGPR ||
      any_of(Writes, [&](MachineInstr *Write) {
        return findArgumentCopy(*Write, ST.MRI) != Argument;
      }))
    return false;
  for (const MachineBasicBlock &MBB : MF)
    if (any_of(MBB, [](const MachineInstr &MI) {
          return MI.isCall() || MI.isInlineAsm();
        }))
      return false;

  emitRemark("quadrille-share-m0", "share-m0", *Writes.front(), "set M0 once");
  for (MachineInstr *Write : Writes)
    Write->eraseFromParent();
  BuildMI(MF.front(), std::next(Argument->getIterator()), DebugLoc(),
          ST.TII.get(TargetOpcode::COPY), M0)
      .addReg(Argument->getOperand(0).getReg());
  return true;
}

Pass *quadrille::createShareM0Pass() {
  return new PlainPass<shareM0>("Quadrille: set M0 once", InputStage::Selected,
                                Purpose::Optimization, Preserves::Everything);
}
