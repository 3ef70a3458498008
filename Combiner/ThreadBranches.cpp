//===- ThreadBranches.cpp - Skip tests of constant flags ------------------===//
//
// The structurizer turns even a uniform if-else into two ifs: the first side
// sets a flag, and a block between them tests it. Once registers are allocated
// there are no phis to repair, and each side can go straight to where its flag
// would send it.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions that a search for a flag's value or readers looks at.
static constexpr unsigned SearchBudget = 256;

namespace {

/// A block that only compares a register with a constant, and branches.
struct FlagTest {
  MCRegister Flag;
  int64_t Constant;
  MachineBasicBlock *IfEqual, *IfDifferent;
};

} // namespace

static std::optional<FlagTest> matchFlagTest(MachineBasicBlock &MBB,
                                             const Subtarget &ST) {
  auto Compare = MBB.getFirstNonDebugInstr();
  if (MBB.succ_size() != 2 || Compare == MBB.end() ||
      (!ST.is(*Compare, Op::S_CMP_EQ_U32) &&
       !ST.is(*Compare, Op::S_CMP_LG_U32)) ||
      !Compare->getOperand(0).isReg() ||
      !Compare->getOperand(0).getReg().isPhysical() ||
      !Compare->getOperand(1).isImm())
    return std::nullopt;
  auto Branch = next_nodbg(Compare, MBB.end());
  if (Branch == MBB.end() ||
      (!ST.is(*Branch, Op::S_CBRANCH_SCC0) &&
       !ST.is(*Branch, Op::S_CBRANCH_SCC1)) ||
      any_of(MBB.successors(), [&](MachineBasicBlock *Next) {
        return Next == &MBB || Next->isLiveIn(ST.reg(PhysReg::SCC));
      }))
    return std::nullopt;

  MachineBasicBlock *Taken = Branch->getOperand(0).getMBB();
  MachineBasicBlock *Other = *(MBB.succ_begin() + (*MBB.succ_begin() == Taken));
  if (ST.is(*Compare, Op::S_CMP_EQ_U32) != ST.is(*Branch, Op::S_CBRANCH_SCC1))
    std::swap(Taken, Other);
  return FlagTest{Compare->getOperand(0).getReg().asMCReg(),
                  Compare->getOperand(1).getImm(), Taken, Other};
}

/// The move that gives \p Flag the constant that it has at the end of \p MBB.
static MachineInstr *findConstant(MachineBasicBlock *MBB, MCRegister Flag,
                                  const Subtarget &ST) {
  for (unsigned Budget = SearchBudget; MBB && Budget--;
       MBB = MBB->getSinglePredecessor())
    for (MachineInstr &MI :
         instructionsWithoutDebug(MBB->rbegin(), MBB->rend())) {
      if (MI.modifiesRegister(Flag, &ST.TRI))
        return ST.is(MI, Op::S_MOV_B32) && MI.getOperand(0).getReg() == Flag &&
                       MI.getOperand(1).isImm()
                   ? &MI
                   : nullptr;
      if (!Budget--)
        return nullptr;
    }
  return nullptr;
}

/// Erases \p Move if no path from it reads its result.
static void eraseIfUnread(MachineInstr &Move, const Subtarget &ST) {
  MCRegister Flag = Move.getOperand(0).getReg();
  auto Overlaps = [&](const auto &Live) {
    return ST.TRI.regsOverlap(Live.PhysReg, Flag);
  };
  if (Move.getNumImplicitOperands())
    return;

  SmallSetVector<MachineBasicBlock *, 8> Entered;
  unsigned Budget = SearchBudget;
  auto IsUnreadFrom = [&](MachineBasicBlock &MBB,
                          MachineBasicBlock::iterator At) {
    for (const MachineInstr &MI : instructionsWithoutDebug(At, MBB.end())) {
      if (!Budget-- || MI.readsRegister(Flag, &ST.TRI))
        return false;
      if (MI.definesRegister(Flag, &ST.TRI))
        return true;
    }
    for (MachineBasicBlock *Next : MBB.successors())
      for (const auto &Live : make_filter_range(Next->liveins(), Overlaps)) {
        if (Live.PhysReg != Flag || !Budget--)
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
    MBB->removeLiveIn(Flag);
  Move.eraseFromParent();
}

static bool thread(MachineBasicBlock &From, MachineBasicBlock &Through,
                   const FlagTest &Test, const Subtarget &ST) {
  MachineInstr *Move = findConstant(&From, Test.Flag, ST);
  if (!Move)
    return false;
  bool IsEqual =
      uint32_t(Move->getOperand(1).getImm()) == uint32_t(Test.Constant);
  MachineBasicBlock *To = IsEqual ? Test.IfEqual : Test.IfDifferent;
  MachineBasicBlock *Taken = nullptr, *Other = nullptr;
  SmallVector<MachineOperand, 4> Condition;
  if (From.isSuccessor(To) ||
      ST.TII.analyzeBranch(From, Taken, Other, Condition))
    return false;

  MachineBasicBlock *FallsTo = From.getNextNode();
  From.ReplaceUsesOfBlockWith(&Through, To);
  From.updateTerminator(FallsTo == &Through ? To : FallsTo);
  eraseIfUnread(*Move, ST);
  return true;
}

static bool threadBranches(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.MRI.tracksLiveness())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    if (std::optional<FlagTest> Test = matchFlagTest(MBB, ST))
      for (MachineBasicBlock *From : to_vector(MBB.predecessors()))
        Changed |= thread(*From, MBB, *Test, ST);
  return Changed;
}

Pass *quadrille::createThreadBranchesPass() {
  return new PlainPass<threadBranches>(
      "Quadrille branch threading", InputStage::Selected, Purpose::Optimization,
      Preserves::Nothing);
}
