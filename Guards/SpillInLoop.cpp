//===- SpillInLoop.cpp - Keep the SGPRs that a loop has spilled -----------===//
//
// Stock pass: si-lower-sgpr-spills
// Trigger:    An SGPR that is undefined on entry to a loop and spilled in it,
//             as the lane masks of booleans often are. The VGPR that holds it
//             starts with an IMPLICIT_DEF just ahead of all its uses, so each
//             iteration forgets what the last one stored.
// Remedy:     Move the IMPLICIT_DEF to the entry block.
// Upstream:   llvm/llvm-project pull request 186348
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/SCCIterator.h"

using namespace llvm;
using namespace quadrille;

/// The IMPLICIT_DEFs in \p Loop of the VGPRs that it spills to.
static SmallVector<MachineInstr *>
findStarts(ArrayRef<MachineBasicBlock *> Loop, const Subtarget &ST) {
  SmallVector<MachineInstr *> Starts;
  SmallDenseSet<Register, 4> SpilledTo;
  for (MachineBasicBlock *MBB : Loop)
    for (MachineInstr &MI : *MBB)
      if (MI.isImplicitDef() && MI.getOperand(0).getReg().isVirtual())
        Starts.push_back(&MI);
      else if (ST.is(MI, Op::SI_SPILL_S32_TO_VGPR))
        SpilledTo.insert(MI.getOperand(0).getReg());
  erase_if(Starts, [&](const MachineInstr *MI) {
    return !SpilledTo.contains(MI->getOperand(0).getReg());
  });
  return Starts;
}

static bool guardSpills(MachineFunction &MF, const Subtarget &ST,
                        LiveIntervals &LIS) {
  MachineBasicBlock &Entry = MF.front();
  bool Changed = false;
  for (auto Blocks = scc_begin(&MF); !Blocks.isAtEnd(); ++Blocks) {
    if (!Blocks.hasCycle())
      continue;
    for (MachineInstr *Start : findStarts(*Blocks, ST)) {
      emitRemark("quadrille-spill-guard", "spill-in-loop", *Start,
                 "started the lanes for spilled SGPRs ahead of their loop");
      LIS.RemoveMachineInstrFromMaps(*Start);
      Entry.splice(Entry.getFirstTerminator(), Start->getParent(), Start);
      LIS.InsertMachineInstrInMaps(*Start);

      Register Lanes = Start->getOperand(0).getReg();
      ST.MRI.clearKillFlags(Lanes);
      for (MachineOperand &Def : ST.MRI.def_operands(Lanes))
        Def.setIsDead(false);
      recomputeInterval(Lanes, LIS, ST.MRI);
      Changed = true;
    }
  }
  return Changed;
}

Pass *quadrille::createSpillGuardPass() {
  return new PlainLiveIntervalsPass<guardSpills>(
      "Quadrille spill guard", Purpose::Lowering, Preserves::Everything);
}
