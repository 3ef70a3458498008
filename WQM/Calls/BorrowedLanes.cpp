//===- BorrowedLanes.cpp - Give back what a callee turns on ---------------===//

#include "BorrowedLanes.h"
#include "Callee.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static bool entersWQM(const MachineFunction &MF, const Subtarget &ST) {
  return any_of(MF, [&](const MachineBasicBlock &MBB) {
    return any_of(MBB, [&](const MachineInstr &MI) {
      return ST.identifyMaskOp(MI) == MaskOp::WholeQuads &&
             ST.isExec(MI.getOperand(0).getReg());
    });
  });
}

/// The VGPRs that helpers may write. Frame lowering saves all lanes of the
/// reserved ones.
static SmallVector<MCRegister> findOverwritten(const MachineFunction &MF,
                                               const Subtarget &ST) {
  BitVector Clobbered(ST.TRI.getNumRegs());
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.isCall() && !MI.isReturn() && isSafeForHelpers(MI))
        for (const MachineOperand &MO : MI.operands())
          if (MO.isRegMask())
            Clobbered.setBitsNotInMask(MO.getRegMask());

  SmallVector<MCRegister> Found;
  for (MCRegister Reg : ST.regClass(RegClass::VGPR_32)) {
    bool IsWritten = Clobbered[Reg.id()];
    for (MCRegAliasIterator Alias(Reg, &ST.TRI, /*IncludeSelf=*/true);
         !IsWritten && Alias.isValid(); ++Alias)
      IsWritten = !ST.MRI.def_empty(*Alias);
    if (IsWritten && !ST.MRI.isReserved(Reg))
      Found.push_back(Reg);
  }
  return Found;
}

/// Turns on only the lanes that WQM adds, ahead of \p At, and returns the
/// instruction that undoes that. VCC and SCC are free on entry and on return.
static MachineInstr &visitBorrowedLanes(MachineBasicBlock &MBB,
                                        MachineBasicBlock::iterator At,
                                        const Subtarget &ST) {
  auto Build = [&](MaskOp Operation, MCRegister Result) {
    return BuildMI(MBB, At, DebugLoc(), ST.desc(Operation), Result);
  };
  MCRegister Exec = ST.exec(), Given = ST.vcc();
  Build(MaskOp::Move, Given).addReg(Exec);
  Build(MaskOp::WholeQuads, Exec).addReg(Exec);
  Build(MaskOp::AndNot, Exec).addReg(Exec).addReg(Given);
  return *Build(MaskOp::Move, Exec).addReg(Given, RegState::Kill);
}

bool wqm::preserveBorrowedLanes(MachineFunction &MF, const Subtarget &ST) {
  if (!isCallableCC(MF.getFunction().getCallingConv()) ||
      !MF.getProperties().hasNoVRegs() || !entersWQM(MF, ST))
    return false;
  SmallVector<MCRegister> Registers = findOverwritten(MF, ST);
  if (Registers.empty())
    return false;

  const TargetRegisterClass &RC = ST.regClass(RegClass::VGPR_32);
  MachineBasicBlock &Entry = MF.front();
  MachineInstr &Saved = visitBorrowedLanes(Entry, Entry.begin(), ST);
  LiveRegUnits Arguments(ST.TRI);
  Arguments.addLiveIns(Entry);
  SmallVector<int> Slots;
  for (MCRegister Reg : Registers) {
    Slots.push_back(MF.getFrameInfo().CreateSpillStackObject(
        ST.TRI.getSpillSize(RC), ST.TRI.getSpillAlign(RC)));
    // The prologue will kill what it saves.
    if (Arguments.available(Reg) || ST.TRI.isCalleeSavedPhysReg(Reg, MF))
      BuildMI(Entry, Saved, DebugLoc(), ST.desc(Op::IMPLICIT_DEF), Reg);
    ST.TII.storeRegToStackSlot(Entry, Saved, Reg, /*isKill=*/false,
                               Slots.back(), &RC, Register());
  }

  for (MachineBasicBlock &MBB : MF) {
    if (!MBB.isReturnBlock() || ST.is(MBB.back(), Op::S_ENDPGM))
      continue;
    MachineInstr &Restored =
        visitBorrowedLanes(MBB, MBB.getFirstTerminator(), ST);
    MachineInstrBuilder Borrow(MF, Restored.getPrevNode());
    for (auto [Reg, Slot] : zip(Registers, Slots)) {
      ST.TII.loadRegFromStackSlot(MBB, Restored, Reg, Slot, &RC, Register());
      // The other lanes keep the result. The reload cannot say so, since it is
      // a pseudo whose extra operands get lost.
      if (MBB.back().readsRegister(Reg, &ST.TRI))
        Borrow.addReg(Reg, RegState::Implicit);
    }
  }
  return true;
}
