//===- UnreadMoves.cpp - Dead moves after register allocation -------------===//

#include "UnreadMoves.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions that the search for a reader looks at.
static constexpr unsigned SearchBudget = 2048;

/// Whether \p MBB runs off the end of the function. That is what a return to an
/// epilog becomes late on, with no record of the registers that it returns.
static bool fallsIntoEpilog(const MachineBasicBlock &MBB) {
  auto Last = MBB.getLastNonDebugInstr();
  return MBB.succ_empty() && (Last == MBB.end() || !Last->isReturn());
}

/// Only explicit results count. An implicit one may just mark a tuple as live.
static bool overwrites(const MachineInstr &MI, MCRegister Reg,
                       const Subtarget &ST) {
  return !MI.isMetaInstruction() && ST.identifyMaskOp(MI) != MaskOp::MoveIf &&
         any_of(MI.defs(), [&](const MachineOperand &MO) {
           return MO.isReg() && ST.TRI.isSubRegisterEq(MO.getReg(), Reg);
         });
}

void quadrille::eraseIfUnread(MachineInstr &Move, const Subtarget &ST) {
  MCRegister Result = Move.getOperand(0).getReg();
  auto Overlaps = [&](const auto &Live) {
    // The result may lie in a hole of a wider register.
    if (unsigned Part = ST.TRI.getSubRegIndex(Live.PhysReg, Result))
      return (Live.LaneMask & ST.TRI.getSubRegIndexLaneMask(Part)).any();
    return ST.TRI.regsOverlap(Live.PhysReg, Result);
  };
  // No block lists a reserved register as live.
  if (Move.getNumImplicitOperands() || ST.MRI.isReserved(Result))
    return;

  SmallSetVector<MachineBasicBlock *, 8> Entered;
  unsigned Budget = SearchBudget;
  auto IsUnreadFrom = [&](MachineBasicBlock &MBB,
                          MachineBasicBlock::iterator At) {
    for (const MachineInstr &MI : instructionsWithoutDebug(At, MBB.end())) {
      if (!Budget-- || MI.readsRegister(Result, &ST.TRI))
        return false;
      if (overwrites(MI, Result, ST))
        return true;
    }
    if (fallsIntoEpilog(MBB))
      return false;
    for (MachineBasicBlock *Next : MBB.successors()) {
      if (fallsIntoEpilog(*Next))
        return false;
      for (const auto &Live : make_filter_range(Next->liveins(), Overlaps)) {
        if (Live.PhysReg != Result || !Budget--)
          return false;
        Entered.insert(Next);
      }
    }
    return true;
  };
  if (!IsUnreadFrom(*Move.getParent(), std::next(Move.getIterator())))
    return;
  for (unsigned I = 0; I != Entered.size(); ++I)
    if (!IsUnreadFrom(*Entered[I], Entered[I]->begin()))
      return;
  for (MachineBasicBlock *MBB : Entered)
    MBB->removeLiveIn(Result);
  Move.eraseFromParent();
}
