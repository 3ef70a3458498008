//===- SpillGuard.cpp - Keep spilled SGPRs around a loop ------------------===//
//
// si-lower-sgpr-spills keeps SGPRs in the lanes of a VGPR, which it starts with
// an IMPLICIT_DEF just ahead of all its uses. If that place is in a loop, each
// iteration forgets what the last one stored. It takes a value that is
// undefined on entry to the loop, as the lane masks of booleans often are.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/CodeGen/LiveIntervals.h"

using namespace llvm;
using namespace quadrille;

namespace {

class SpillGuard : public ShaderPass {
public:
  static char ID;

  SpillGuard()
      : ShaderPass(ID, "Quadrille spill guard", InputStage::Selected,
                   Purpose::Lowering, Preserves::Everything) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    ShaderPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;
};

} // namespace

char SpillGuard::ID = 0;

Pass *quadrille::createSpillGuardPass() { return new SpillGuard(); }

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

bool SpillGuard::run(MachineFunction &MF, const Subtarget &ST) {
  LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
  MachineBasicBlock &Entry = MF.front();
  bool Changed = false;
  for (auto Blocks = scc_begin(&MF); !Blocks.isAtEnd(); ++Blocks) {
    if (!Blocks.hasCycle())
      continue;
    for (MachineInstr *Start : findStarts(*Blocks, ST)) {
      LIS.RemoveMachineInstrFromMaps(*Start);
      Entry.splice(Entry.getFirstTerminator(), Start->getParent(), Start);
      LIS.InsertMachineInstrInMaps(*Start);

      Register Lanes = Start->getOperand(0).getReg();
      ST.MRI.clearKillFlags(Lanes);
      for (MachineOperand &Def : ST.MRI.def_operands(Lanes))
        Def.setIsDead(false);
      LIS.removeInterval(Lanes);
      LIS.createAndComputeVirtRegInterval(Lanes);
      Changed = true;
    }
  }
  return Changed;
}
