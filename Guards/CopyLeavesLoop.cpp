//===- CopyLeavesLoop.cpp - A scalar is read after its loop ---------------===//
//
// Stock pass: machine-sink, si-fold-operands
// Trigger:    A copy of an SGPR to a VGPR in a divergent loop. The first pass
//             sinks its reader out of the loop, which is right, as each lane of
//             the VGPR keeps its last value. The second folds the SGPR into the
//             reader, so that all lanes get the value of the last to leave.
// Remedy:     Let the copy read EXEC, which keeps it from being folded.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/ADT/SetVector.h"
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

static bool isConstant(const MachineInstr &MI) {
  return MI.isMoveImmediate() && MI.getOperand(1).isImm();
}

/// Whether a fold may carry \p Reg to a reader outside \p Loop.
static bool isReadOutside(Register Reg, const MachineCycle &Loop,
                          const MachineRegisterInfo &MRI) {
  SmallSetVector<Register, 4> Carriers;
  Carriers.insert(Reg);
  for (size_t Next = 0; Next != Carriers.size(); ++Next)
    for (const MachineInstr &Reader :
         MRI.use_nodbg_instructions(Carriers[Next])) {
      if (!Reader.isPHI() && !Loop.contains(Reader.getParent()))
        return true;
      if ((Reader.isCopy() || Reader.isRegSequence()) &&
          Reader.getOperand(0).getReg().isVirtual())
        Carriers.insert(Reader.getOperand(0).getReg());
    }
  return false;
}

Guard quadrille::guardCopyLeavesLoop(MachineFunction &MF, const Subtarget &ST) {
  SmallVector<MachineBasicBlock *> Latches;
  for (MachineBasicBlock &MBB : MF)
    if (any_of(MBB.terminators(),
               [&](const MachineInstr &MI) { return ST.is(MI, Op::SI_LOOP); }))
      Latches.push_back(&MBB);
  if (Latches.empty() || !ST.MRI.isSSA())
    return {};

  return [&MF, &ST, Loops = std::make_unique<DivergentLoops>(MF, Latches)](
             MachineInstr &MI) {
    if (!MI.isCopy() || MI.getNumImplicitOperands())
      return Outcome::Unchanged;
    const MachineOperand &To = MI.getOperand(0), &From = MI.getOperand(1);
    if (!To.getReg().isVirtual() || !From.getReg().isVirtual() ||
        !ST.isVectorRegister(To) || ST.isVectorRegister(From))
      return Outcome::Unchanged;
    const MachineInstr *Source = ST.MRI.getVRegDef(From.getReg());
    const MachineCycle *Loop =
        Source && !isConstant(*Source)
            ? Loops->innermostAround(*Source->getParent())
            : nullptr;
    if (!Loop || !Loop->contains(MI.getParent()) ||
        !isReadOutside(To.getReg(), *Loop, ST.MRI))
      return Outcome::Unchanged;
    MachineInstrBuilder(MF, MI).addReg(ST.reg(PhysReg::EXEC),
                                       RegState::Implicit);
    return Outcome::Changed;
  };
}
