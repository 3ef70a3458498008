//===- UnreadMoves.cpp - Dead moves after register allocation -------------===//

#include "UnreadMoves.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions that the search for a reader looks at.
static constexpr unsigned SearchBudget = 2048;

void quadrille::eraseIfUnread(MachineInstr &Move, const Subtarget &ST) {
  MCRegister Result = Move.getOperand(0).getReg();
  auto Overlaps = [&](const auto &Live) {
    // The result may lie in a hole of a wider register.
    if (unsigned Part = ST.TRI.getSubRegIndex(Live.PhysReg, Result))
      return (Live.LaneMask & ST.TRI.getSubRegIndexLaneMask(Part)).any();
    return ST.TRI.regsOverlap(Live.PhysReg, Result);
  };
  if (Move.getNumImplicitOperands())
    return;

  SmallSetVector<MachineBasicBlock *, 8> Entered;
  unsigned Budget = SearchBudget;
  auto IsUnreadFrom = [&](MachineBasicBlock &MBB,
                          MachineBasicBlock::iterator At) {
    for (const MachineInstr &MI : instructionsWithoutDebug(At, MBB.end())) {
      if (!Budget-- || MI.readsRegister(Result, &ST.TRI))
        return false;
      if (MI.definesRegister(Result, &ST.TRI))
        return true;
    }
    for (MachineBasicBlock *Next : MBB.successors())
      for (const auto &Live : make_filter_range(Next->liveins(), Overlaps)) {
        if (Live.PhysReg != Result || !Budget--)
          return false;
        Entered.insert(Next);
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
