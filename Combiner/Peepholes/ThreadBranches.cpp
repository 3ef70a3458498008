//===- ThreadBranches.cpp - Skip tests of constant flags ------------------===//
//
// The structurizer turns even a uniform if-else into two ifs: the first side
// sets a flag, and a block between them tests it. Once registers are allocated
// there are no phis to repair, and each side can go straight to where its flag
// would send it.
//
//===----------------------------------------------------------------------===//

#include "UnreadMoves.h"
#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachinePostDominators.h"
#include "llvm/CodeGen/UnreachableBlockElim.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions that a search for a flag's value looks at.
static constexpr unsigned SearchBudget = 256;

namespace {

/// A block that only compares a register with a constant, and branches.
struct FlagTest {
  MCRegister Flag;
  int64_t Constant;
  MachineBasicBlock *IfEqual, *IfDifferent;
};

} // namespace

/// The register and the constant that \p MI compares for equality.
static std::optional<std::pair<Register, int64_t>>
matchCompare(const MachineInstr &MI, const Subtarget &ST) {
  // This becomes s_cmp_lg with zero.
  if (MI.isCopy() && MI.getOperand(0).getReg() == ST.reg(PhysReg::SCC))
    return {{MI.getOperand(1).getReg(), 0}};
  if ((ST.is(MI, Op::S_CMP_EQ_U32) || ST.is(MI, Op::S_CMP_LG_U32)) &&
      MI.getOperand(0).isReg() && MI.getOperand(1).isImm())
    return {{MI.getOperand(0).getReg(), MI.getOperand(1).getImm()}};
  return std::nullopt;
}

static std::optional<FlagTest> matchFlagTest(MachineBasicBlock &MBB,
                                             const Subtarget &ST) {
  auto Compare = MBB.getFirstNonDebugInstr();
  if (MBB.succ_size() != 2 || Compare == MBB.end())
    return std::nullopt;
  auto Operands = matchCompare(*Compare, ST);
  auto Branch = next_nodbg(Compare, MBB.end());
  if (!Operands || !Operands->first.isPhysical() || Branch == MBB.end() ||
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
  return FlagTest{Operands->first.asMCReg(), Operands->second, Taken, Other};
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
  emitRemark("quadrille-thread-branches", "thread-branches", *Move,
             "skipped the test of a constant flag");
  eraseIfUnread(*Move, ST);
  return true;
}

// STOCK-FAULT(dead-loop): Branch folding leaves an unreachable loop in place,
// and si-mode-register hangs on it.
static void eraseUnreachable(MachineFunction &MF) {
  // The pass looks these up, which is allowed only once they are registered.
  MachineFunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return MachineDominatorTreeAnalysis(); });
  Analyses.registerPass([] { return MachinePostDominatorTreeAnalysis(); });
  Analyses.registerPass([] { return MachineLoopAnalysis(); });
  UnreachableMachineBlockElimPass().run(MF, Analyses);
}

static bool threadBranches(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.MRI.tracksLiveness())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    if (std::optional<FlagTest> Test = matchFlagTest(MBB, ST))
      for (MachineBasicBlock *From : to_vector(MBB.predecessors()))
        Changed |= thread(*From, MBB, *Test, ST);
  if (Changed)
    eraseUnreachable(MF);
  return Changed;
}

Pass *quadrille::createThreadBranchesPass() {
  return new PlainPass<threadBranches>(
      "Quadrille branch threading", InputStage::Selected, Purpose::Optimization,
      Preserves::Nothing);
}
