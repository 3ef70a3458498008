//===- ExecInDescriptor.cpp - EXEC saved over the scratch descriptor ------===//
//
// Stock pass: prologepilog
// Trigger:    A spill of all lanes in an entry point that uses every SGPR. The
//             register set aside to save EXEC is then part of the scratch
//             descriptor, which the spill reads.
// Remedy:     Save EXEC in a register that is free there. If none is, report an
//             error.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace quadrille;

/// A spill of the widest tuple, a dword at a time, and what adjusts its offset.
static constexpr unsigned LongestSpill = 40;

/// The instruction that restores what \p Save saves, if an access in between
/// has that register in its descriptor.
static MachineInstr *findRestoreAfterClash(MachineInstr &Save,
                                           const Subtarget &ST) {
  Register Saved = Save.getOperand(0).getReg();
  bool Clashes = false;
  unsigned Budget = LongestSpill;
  for (MachineInstr &MI : instructionsWithoutDebug(
           std::next(Save.getIterator()), Save.getParent()->instr_end())) {
    if (!Budget-- || MI.modifiesRegister(Saved, &ST.TRI))
      return nullptr;
    if (!MI.readsRegister(Saved, &ST.TRI))
      continue;
    if (ST.family(MI) != Family::Buffer)
      return Clashes && MI.modifiesRegister(ST.exec(), &ST.TRI) ? &MI : nullptr;
    Clashes = true;
  }
  return nullptr;
}

static MCRegister findFreeMask(MachineInstr &Save, MachineInstr &Restore,
                               const Subtarget &ST) {
  MachineBasicBlock &MBB = *Save.getParent();
  LiveRegUnits Used(ST.TRI);
  Used.addLiveOuts(MBB);
  auto At = MBB.rbegin();
  for (; &*At != &Restore; ++At)
    Used.stepBackward(*At);
  for (; &*At != &Save; ++At)
    Used.accumulate(*At);
  for (MCPhysReg Reg : ST.savedMaskClass())
    if (ST.MRI.isAllocatable(Reg) && Used.available(Reg))
      return Reg;
  return {};
}

Guard quadrille::guardExecInDescriptor(MachineFunction &MF,
                                       const Subtarget &ST) {
  if (isCallableCC(MF.getFunction().getCallingConv()) ||
      !MF.getFrameInfo().hasStackObjects())
    return {};
  return [&MF, &ST](MachineInstr &MI) {
    MaskOp Kind = ST.identifyMaskOp(MI);
    bool SavesExec = Kind == MaskOp::OrSaveExec ||
                     (Kind == MaskOp::Move && MI.getOperand(1).isReg() &&
                      ST.isExec(MI.getOperand(1).getReg()));
    MachineInstr *Restore =
        SavesExec && ST.MRI.isReserved(MI.getOperand(0).getReg())
            ? findRestoreAfterClash(MI, ST)
            : nullptr;
    if (!Restore)
      return Outcome::Unchanged;
    MCRegister Free = findFreeMask(MI, *Restore, ST);
    if (!Free) {
      reportError(MF,
                  "no SGPR is free to save EXEC around a spill; raise "
                  "\"amdgpu-num-sgpr\"",
                  MI.getDebugLoc());
      return Outcome::Unchanged;
    }
    MI.getOperand(0).setReg(Free);
    Restore->getOperand(1).setReg(Free);
    return Outcome::Changed;
  };
}
