//===- MirroredPermute.cpp - dpp(a) - b is not dpp(b) - a -----------------===//
//
// Stock pass: machine-cse
// Trigger:    Two commutable DPP operations with their inputs the other way
//             round. It swaps the inputs to find a match, although only the
//             first comes from another lane.
// Remedy:     Give each an undefined old value of its own, at no cost in the
//             final code.
// Upstream:   llvm/llvm-project pull request 218393
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardMirroredPermute(MachineFunction &MF,
                                      const Subtarget &ST) {
  return [&MRI = MF.getRegInfo(), &ST](MachineInstr &MI) {
    if (!MI.isCommutable() || !ST.isDPP(MI))
      return Outcome::Unchanged;
    // The value for lanes that are not written. Only an undefined one is
    // shared.
    MachineOperand &Old = MI.getOperand(1);
    if (!Old.isReg() || !Old.getReg().isVirtual())
      return Outcome::Unchanged;
    Register Source = ST.TRI.lookThruCopyLike(Old.getReg(), &MRI);
    if (!Source.isVirtual() || !MRI.getVRegDef(Source)->isImplicitDef())
      return Outcome::Unchanged;
    Old.setReg(MRI.cloneVirtualRegister(Old.getReg()));
    BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
            ST.TII.get(TargetOpcode::IMPLICIT_DEF), Old.getReg());
    return Outcome::Changed;
  };
}
