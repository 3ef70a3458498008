//===- WaterfallSkip.cpp - Lanes skip the body of a waterfall -------------===//
//
// Stock pass: greedy, machine-cp
// Trigger:    A waterfall loop that is short of VGPRs. The lanes that go round
//             again skip its body, but no edge says so. A value that the
//             allocator moves aside at the top, and back in the body, is lost
//             to them. So is a copy at the top that the body overwrites.
// Remedy:     Give the top a branch to itself while VGPRs are allocated, and
//             afterwards a KILL that reads what the next round needs.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveDebugVariables.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/LiveStacks.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace quadrille;

namespace {

class WaterfallGuard : public LiveIntervalsPass {
public:
  static char ID;
  WaterfallGuard()
      : LiveIntervalsPass(ID, "Quadrille waterfall guard", Purpose::Lowering,
                          Preserves::Nothing) {}

  /// The new edge changes only the allocator's bundles of edges.
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addPreserved<LiveDebugVariablesWrapperLegacy>();
    AU.addPreserved<LiveRegMatrixWrapperLegacy>();
    AU.addPreserved<LiveStacksWrapperLegacy>();
    AU.addPreserved<MachineBlockFrequencyInfoWrapperPass>();
    AU.addPreserved<MachineDominatorTreeWrapperPass>();
    AU.addPreserved<MachineLoopInfoWrapperPass>();
    AU.addPreserved<VirtRegMapWrapperLegacy>();
    LiveIntervalsPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;
};

class WaterfallFixup : public ShaderPass {
public:
  static char ID;
  WaterfallFixup()
      : ShaderPass(ID, "Quadrille waterfall fixup", InputStage::Selected,
                   Purpose::Lowering, Preserves::Everything) {}

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;
};

} // namespace

char WaterfallGuard::ID = 0;
char WaterfallFixup::ID = 0;

Pass *quadrille::createWaterfallGuardPass() { return new WaterfallGuard(); }
Pass *quadrille::createWaterfallFixupPass() { return new WaterfallFixup(); }

/// The instruction that picks the lanes for \p Body, if that ends a waterfall.
static MachineInstr *findPick(MachineBasicBlock &Body, const Subtarget &ST) {
  MachineBasicBlock *Top = Body.getSinglePredecessor();
  if (!Top || Top->succ_size() != 1 || !Body.isSuccessor(Top) ||
      none_of(Body.terminators(), [&](const MachineInstr &MI) {
        return ST.identifyMaskOp(MI) == MaskOp::XorTerm;
      }))
    return nullptr;
  for (MachineInstr &MI : reverse(*Top))
    if (ST.identifyMaskOp(MI) == MaskOp::AndSaveExec)
      return &MI;
  return nullptr;
}

/// Spills of SGPRs may have come between \p Pick and the end of its block.
static void moveRestTo(MachineBasicBlock &Body, MachineInstr &Pick,
                       LiveIntervals &LIS) {
  MachineBasicBlock &Top = *Pick.getParent();
  MachineBasicBlock::iterator Start = Body.begin();
  while (std::next(Pick.getIterator()) != Top.getFirstInstrTerminator()) {
    MachineInstr &MI = *Pick.getNextNode();
    LIS.RemoveMachineInstrFromMaps(MI);
    Body.splice(Start, &Top, MI);
    if (MI.isDebugOrPseudoInstr())
      continue;
    LIS.InsertMachineInstrInMaps(MI);
    for (const MachineOperand &MO : MI.operands())
      if (MO.isReg() && MO.getReg().isPhysical())
        LIS.removeAllRegUnitsForPhysReg(MO.getReg());
  }
  if (Start != Body.begin())
    recomputeLiveIns(Body);
}

bool WaterfallGuard::run(MachineFunction &MF, const Subtarget &ST) {
  LiveIntervals &LIS = liveIntervals();
  SmallSetVector<Register, 16> Touched;
  bool Changed = false;
  for (MachineBasicBlock &Body : MF) {
    MachineInstr *Pick = findPick(Body, ST);
    if (!Pick)
      continue;
    emitRemark("quadrille-waterfall-guard", "waterfall-skip", *Pick,
               "showed that lanes skip the body of a waterfall loop");
    MachineBasicBlock &Top = *Pick->getParent();
    moveRestTo(Body, *Pick, LIS);
    // As a terminator, it keeps the allocator's code ahead of itself.
    Pick->setDesc(ST.desc(MaskOp::AndSaveExecTerm));
    LIS.InsertMachineInstrInMaps(*BuildMI(Top, std::next(Pick->getIterator()),
                                          Pick->getDebugLoc(),
                                          ST.desc(Op::S_CBRANCH_EXECZ))
                                      .addMBB(&Top));
    Top.addSuccessor(&Top, BranchProbability::getZero());
    for (const MachineInstr &MI : concat<const MachineInstr>(Top, Body))
      for (const MachineOperand &MO : MI.operands())
        if (MO.isReg() && MO.getReg().isVirtual())
          Touched.insert(MO.getReg());
    Changed = true;
  }
  for (Register Reg : Touched) {
    ST.MRI.clearKillFlags(Reg);
    recomputeInterval(Reg, LIS, ST.MRI);
  }
  return Changed;
}

static MachineInstr &readLiveInVGPRs(MachineInstr &Before,
                                     const Subtarget &ST) {
  MachineBasicBlock &Top = *Before.getParent();
  LivePhysRegs LiveIn(ST.TRI);
  LiveIn.addLiveInsNoPristines(Top);
  MachineInstrBuilder Kill = BuildMI(Top, Before, Before.getDebugLoc(),
                                     ST.TII.get(TargetOpcode::KILL));
  for (MCPhysReg Reg : LiveIn)
    if (ST.isVectorRegister(MachineOperand::CreateReg(Reg, /*isDef=*/false)))
      Kill.addReg(Reg, RegState::Implicit);
  return *Kill;
}

bool WaterfallFixup::run(MachineFunction &MF, const Subtarget &ST) {
  auto *Slots = getAnalysisIfAvailable<SlotIndexesWrapperPass>();
  bool Changed = false;
  for (MachineBasicBlock &Top : MF) {
    MachineBasicBlock::iterator Pick = Top.getFirstTerminator();
    if (Pick == Top.end() || !Top.isSuccessor(&Top) ||
        ST.identifyMaskOp(*Pick) != MaskOp::AndSaveExecTerm)
      continue;
    MachineInstr &Branch = *next_nodbg(Pick, Top.end());
    MachineInstr &Kill = readLiveInVGPRs(*Pick, ST);
    if (Slots) {
      Slots->getSI().removeMachineInstrFromMaps(Branch);
      Slots->getSI().insertMachineInstrInMaps(Kill);
    }
    Branch.eraseFromParent();
    Top.removeSuccessor(&Top);
    Pick->setDesc(ST.desc(MaskOp::AndSaveExec));
    Changed = true;
  }
  return Changed;
}
