//===- WholeWaveEntry.cpp - Turn all lanes on in a whole-wave function ----===//
//
// Stock pass: prologepilog
// Trigger:    A whole-wave function that has no VGPR to save. Its prologue
//             inverts EXEC, as it would to save the lanes that are off, and
//             leaves it so.
// Remedy:     Make an OR of that XOR.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Exec.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;

static bool hasAllOnes(const MachineInstr &MI, MaskOp Kind,
                       const Subtarget &ST) {
  return ST.identifyMaskOp(MI) == Kind && MI.getOperand(1).isImm() &&
         MI.getOperand(1).getImm() == -1;
}

Guard quadrille::guardWholeWaveEntry(MachineFunction &MF, const Subtarget &ST) {
  if (MF.getFunction().getCallingConv() != CallingConv::AMDGPU_Gfx_WholeWave)
    return {};
  MachineBasicBlock &Entry = MF.front();
  auto Invert = find_if(Entry, [&](const MachineInstr &MI) {
    return hasAllOnes(MI, MaskOp::XorSaveExec, ST);
  });
  if (Invert == Entry.end())
    return {};
  auto Next =
      std::find_if(std::next(Invert), Entry.end(),
                   [&](const MachineInstr &MI) { return writesExec(MI, ST); });
  if (Next != Entry.end() && hasAllOnes(*Next, MaskOp::Move, ST))
    return {};
  return [&ST, Wrong = &*Invert](MachineInstr &MI) {
    if (&MI == Wrong)
      MI.setDesc(ST.desc(MaskOp::OrSaveExec));
    return changedIf(&MI == Wrong);
  };
}
