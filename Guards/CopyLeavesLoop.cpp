//===- CopyLeavesLoop.cpp - A scalar is read after its loop ---------------===//
//
// Stock pass: machine-sink, si-fold-operands, si-peephole-sdwa
// Trigger:    A copy of an SGPR to a VGPR in a divergent loop. The first pass
//             sinks its reader out of the loop, which is right, as each lane of
//             the VGPR keeps its last value. The second folds the SGPR into the
//             reader, so that all lanes get the value of the last to leave.
//             The third does so through a mask or a shift in the loop.
// Remedy:     Let the copy read EXEC, which keeps it from being folded. Give
//             the mask or shift the max of the value and itself.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Exec.h"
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

/// Whether \p MI may turn into a sub-dword operand of its reader.
static bool maySelectPart(const MachineInstr &MI, const Subtarget &ST) {
  return ST.has(Feature::SDWA) &&
         is_contained({Op::V_AND_B32_e32, Op::V_AND_B32_e64, Op::V_BFE_I32_e64,
                       Op::V_BFE_U32_e64, Op::V_ASHRREV_I16_e64,
                       Op::V_ASHRREV_I32_e64, Op::V_LSHRREV_B16_e64,
                       Op::V_LSHRREV_B32_e64},
                      ST.identify(MI));
}

/// Whether \p Scalar changes in a divergent loop around \p MI, whose result is
/// read after that loop.
static bool carriesOut(const MachineInstr &MI, Register Scalar,
                       const DivergentLoops &Loops, const Subtarget &ST) {
  const MachineInstr *Source = ST.MRI.getVRegDef(Scalar);
  const MachineCycle *Loop = Source && !isConstant(*Source)
                                 ? Loops.innermostAround(*Source->getParent())
                                 : nullptr;
  return Loop && Loop->contains(MI.getParent()) &&
         isReadOutside(MI.getOperand(0).getReg(), *Loop, ST.MRI);
}

/// A part can only be taken of one value, so any other input is a constant.
static bool pinWholeValue(MachineInstr &MI, const DivergentLoops &Loops,
                          const Subtarget &ST) {
  MachineOperand *Whole = nullptr;
  Register Origin;
  for (MachineOperand &Input : MI.explicit_uses()) {
    if (!Input.isReg() || !Input.getReg().isVirtual())
      continue;
    Register Source = ST.TRI.lookThruCopyLike(Input.getReg(), &ST.MRI);
    if (Source.isVirtual() && isConstant(*ST.MRI.getVRegDef(Source)))
      continue;
    if (std::exchange(Whole, &Input))
      return false;
    Origin = Source;
  }
  if (!Origin.isVirtual() || ST.bankOf(Origin) == Bank::VGPR ||
      !carriesOut(MI, Origin, Loops, ST))
    return false;
  Register Pinned = MI.getMF()->getRegInfo().createVirtualRegister(
      &ST.regClass(RegClass::VGPR_32));
  // Any move would be folded.
  Whole->setIsKill(false);
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), ST.desc(Op::V_MAX_U32_e64),
          Pinned)
      .add(*Whole)
      .add(*Whole);
  Whole->ChangeToRegister(Pinned, /*isDef=*/false);
  return true;
}

Guard quadrille::guardCopyLeavesLoop(MachineFunction &MF, const Subtarget &ST) {
  SmallVector<MachineBasicBlock *> Latches;
  for (MachineBasicBlock &MBB : MF)
    if (endsDivergentLoop(MBB, ST))
      Latches.push_back(&MBB);
  if (Latches.empty() || !ST.MRI.isSSA())
    return {};

  return [&MF, &ST, Loops = std::make_shared<DivergentLoops>(MF, Latches)](
             MachineInstr &MI) {
    if (maySelectPart(MI, ST))
      return changedIf(pinWholeValue(MI, *Loops, ST));
    if (!MI.isCopy() || MI.getNumImplicitOperands())
      return Outcome::Unchanged;
    const MachineOperand &To = MI.getOperand(0), &From = MI.getOperand(1);
    if (!To.getReg().isVirtual() || !From.getReg().isVirtual() ||
        !ST.isVectorRegister(To) || ST.isVectorRegister(From) ||
        !carriesOut(MI, From.getReg(), *Loops, ST))
      return Outcome::Unchanged;
    MachineInstrBuilder(MF, MI).addReg(ST.reg(PhysReg::EXEC),
                                       RegState::Implicit);
    return Outcome::Changed;
  };
}
