//===- CopyGuard.cpp - Keep a copy that is repeated for more lanes --------===//
//
// machine-cp erases a copy that repeats an earlier one, whatever has happened
// to EXEC in between. If the first ran in exact mode and the second in WQM, the
// helper lanes never get the value. It leaves real moves alone.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Target/ShaderPass.h"
#include "quadrille/WQM/WQM.h"

using namespace llvm;
using namespace quadrille;

static bool isPhysicalVectorCopy(const MachineInstr &MI, const Subtarget &ST) {
  return MI.isCopy() && MI.getOperand(0).getReg().isPhysical() &&
         MI.getOperand(1).getReg().isPhysical() &&
         ST.isVectorRegister(MI.getOperand(0));
}

static bool guardCopies(MachineBasicBlock &MBB, const Subtarget &ST) {
  struct Copied {
    Register Source;
    unsigned ExecWritesBefore = 0;
  };
  SmallDenseMap<MCRegUnit, Copied, 16> LastCopyTo;
  unsigned ExecWrites = 0;
  bool Changed = false;
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (!isPhysicalVectorCopy(MI, ST)) {
      ExecWrites +=
          !LastCopyTo.empty() && MI.modifiesRegister(ST.exec(), &ST.TRI);
      continue;
    }
    auto [Result, Source] = MI.getFirst2Regs();
    bool Repeats = false;
    for (MCRegUnit Unit : ST.TRI.regunits(Result)) {
      Copied Last = std::exchange(LastCopyTo[Unit], {Source, ExecWrites});
      Repeats |= Last.Source && Last.ExecWritesBefore != ExecWrites &&
                 ST.TRI.regsOverlap(Last.Source, Source);
    }
    if (Repeats)
      ST.TII.lowerCopy(&MI, &ST.TRI);
    Changed |= Repeats;
  }
  return Changed;
}

static bool guardAllCopies(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= guardCopies(MBB, ST);
  return Changed;
}

Pass *quadrille::createCopyGuardPass() {
  return new PlainPass<guardAllCopies>("Quadrille copy guard",
                                       InputStage::Selected, Purpose::Lowering,
                                       Preserves::CFG);
}
