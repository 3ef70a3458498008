//===- CopyLeavesLoop.cpp - A scalar is read after its loop ---------------===//
//
// Stock pass: machine-sink, si-fold-operands, si-peephole-sdwa
// Trigger:    A VGPR that a divergent loop makes of an SGPR: by a copy, a mask,
//             a shift, or what folds to a copy, such as x | 0. The first pass
//             sinks its reader out of the loop, which is right, as each lane of
//             the VGPR keeps its last value. The others fold the SGPR into the
//             reader, so that all lanes get the value of the last to leave.
// Remedy:     Let the readers outside have a copy that reads EXEC. No pass
//             folds that, and the coalescer removes it.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Exec.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// The loops that lanes leave at different times.
class DivergentLoops {
public:
  DivergentLoops(MachineFunction &MF, ArrayRef<MachineBasicBlock *> Latches) {
    Cycles.compute(MF);
    for (MachineBasicBlock *Latch : Latches)
      for (MachineBasicBlock *Next : Latch->successors())
        for (const MachineCycle *Left = Cycles.getCycle(Latch);
             Left && !Left->contains(Next); Left = Left->getParentCycle())
          Divergent.insert(Left);
  }

  const MachineCycle *innermostAround(const MachineBasicBlock &MBB) const {
    const MachineCycle *Loop = Cycles.getCycle(&MBB);
    while (Loop && !Divergent.contains(Loop))
      Loop = Loop->getParentCycle();
    return Loop;
  }

private:
  MachineCycleInfo Cycles;
  SmallPtrSet<const MachineCycle *, 4> Divergent;
};

} // namespace

static bool isPinned(const MachineInstr &MI) {
  return MI.isCopy() && MI.getNumImplicitOperands();
}

/// Whether the result of \p Def may turn out to be some bits of an SGPR. The
/// list of such folds differs between versions, so this rules out only what
/// cannot.
static bool mayBecomeScalar(const MachineInstr &Def) {
  return !isPinned(Def) && !Def.isPHI() && !Def.isImplicitDef() &&
         !Def.isInlineAsm() && !Def.isTerminator() && !Def.mayLoadOrStore() &&
         !(Def.isMoveImmediate() && Def.getOperand(1).isImm());
}

static Outcome pinResult(MachineInstr &MI, const DivergentLoops &Loops,
                         const Subtarget &ST) {
  MachineBasicBlock &MBB = *MI.getParent();
  const MachineCycle *Loop = Loops.innermostAround(MBB);
  if (!Loop || !MI.getNumExplicitDefs() ||
      !ST.isVectorRegister(MI.getOperand(0)))
    return Outcome::Unchanged;
  Register Result = MI.getOperand(0).getReg();
  if (!Result.isVirtual() || !mayBecomeScalar(MI))
    return Outcome::Unchanged;

  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  Register Pinned;
  for (MachineOperand &Read :
       make_early_inc_range(MRI.use_nodbg_operands(Result))) {
    const MachineInstr &Reader = *Read.getParent();
    if (Reader.isPHI() || Loop->contains(Reader.getParent()))
      continue;
    if (!Pinned)
      Pinned = MRI.cloneVirtualRegister(Result);
    Read.setReg(Pinned);
  }
  if (!Pinned)
    return Outcome::Unchanged;
  MRI.clearKillFlags(Result);
  BuildMI(MBB, std::next(MI.getIterator()), MI.getDebugLoc(),
          ST.TII.get(TargetOpcode::COPY), Pinned)
      .addReg(Result)
      .addReg(ST.reg(PhysReg::EXEC), RegState::Implicit);
  return Outcome::Changed;
}

Guard quadrille::guardCopyLeavesLoop(MachineFunction &MF, const Subtarget &ST) {
  SmallVector<MachineBasicBlock *> Latches;
  for (MachineBasicBlock &MBB : MF)
    if (endsDivergentLoop(MBB, ST))
      Latches.push_back(&MBB);
  if (Latches.empty() || !ST.MRI.isSSA())
    return {};
  return [&ST, Loops = std::make_shared<DivergentLoops>(MF, Latches)](
             MachineInstr &MI) { return pinResult(MI, *Loops, ST); };
}
