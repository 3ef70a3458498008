//===- ReuseIfMasks.cpp - One saved mask for an if, its else and its end --===//
//
// LLVM gives the else a mask of the lanes that skipped the first side, and the
// end a mask of those that took it:
//
//   %whole = COPY $exec                   if
//   %taken = S_AND %whole, %condition
//   %skipped = S_XOR %taken, %whole
//   $exec = S_MOV %taken
//   %done = S_OR_SAVEEXEC %skipped        else
//   $exec = S_XOR $exec, %done
//   $exec = S_OR $exec, %done             end
//
// That keeps a lane off once it has been killed, or dropped by a switch out of
// WQM. Where neither happens, both can use %whole, which saves the first S_XOR.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Exec.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineDominators.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// The start of an if that computes the lanes which skip it.
struct If {
  MachineInstr *Skipped;
  Register Whole;
};

/// Where lanes come or go for another reason than a branch.
class LaneChanges {
public:
  LaneChanges(const MachineFunction &MF, const MachineDominatorTree &Tree,
              const Subtarget &ST);

  /// Whether there is none on any path from the end of \p From to \p To.
  bool noneBetween(const MachineBasicBlock &From, const MachineInstr &To) const;

private:
  const MachineDominatorTree &Tree;
  const Subtarget &ST;
  /// By block number: how many of the blocks that it strictly dominates have
  /// a change, and whether it has one itself.
  SmallVector<unsigned> Below;
  BitVector Within;
};

class ReuseIfMasks : public LiveIntervalsPass {
public:
  static char ID;

  ReuseIfMasks()
      : LiveIntervalsPass(ID, "Quadrille: reuse the masks of ifs",
                          Purpose::Optimization, Preserves::CFG) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    LiveIntervalsPass::getAnalysisUsage(AU);
  }

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override;
};

} // namespace

char ReuseIfMasks::ID = 0;

Pass *quadrille::createReuseIfMasksPass() { return new ReuseIfMasks(); }

static bool precedesBranchOnExec(const MachineInstr &MI, const Subtarget &ST) {
  auto End = MI.getParent()->instr_end();
  auto Next = next_nodbg(MI.getIterator(), End);
  return Next != End && (ST.is(*Next, Op::S_CBRANCH_EXECZ) ||
                         ST.is(*Next, Op::S_CBRANCH_EXECNZ));
}

/// Whether \p MI, which writes EXEC, is part of an if, an else or a loop.
static bool isControlFlow(const MachineInstr &MI, const Subtarget &ST) {
  switch (ST.identifyMaskOp(MI)) {
  case MaskOp::Or:
  case MaskOp::OrTerm:
    return true;
  case MaskOp::OrSaveExec:
    return MI.getOperand(1).isReg();
  case MaskOp::MoveTerm:
  case MaskOp::XorTerm:
  case MaskOp::AndNotTerm:
    return precedesBranchOnExec(MI, ST);
  default:
    // The copy at the start of an if only claims to write EXEC.
    return MI.isCopy() && ST.isExec(MI.getOperand(1).getReg());
  }
}

/// A window saves EXEC, runs a few instructions in another mode, and restores
/// it. quadrille-wqm leaves only strict ones at this point. The stock si-wqm,
/// which runs when that is off, also opens exact ones with S_AND_SAVEEXEC.
static bool opensWindow(const MachineInstr &MI, const Subtarget &ST) {
  return ST.identifyMaskOp(MI) == MaskOp::AndSaveExec ||
         startsStrictRegion(MI, ST);
}

static bool closesWindow(const MachineInstr &MI, Register Saved,
                         const Subtarget &ST) {
  return (MI.isCopy() || ST.identifyMaskOp(MI) == MaskOp::Move ||
          endsStrictRegion(MI, ST)) &&
         MI.readsRegister(Saved, nullptr);
}

/// A window does not count as a change if it closes within the range.
static bool changesLanes(MachineBasicBlock::const_iterator Begin,
                         MachineBasicBlock::const_iterator End,
                         const Subtarget &ST) {
  SmallVector<Register, 2> Windows;
  for (const MachineInstr &MI : make_range(Begin, End)) {
    if (MI.isCall() || ST.is(MI, Op::SI_EARLY_TERMINATE_SCC0))
      return true;
    if (!writesExec(MI, ST))
      continue;
    if (opensWindow(MI, ST))
      Windows.push_back(MI.getOperand(0).getReg());
    else if (!Windows.empty() && closesWindow(MI, Windows.back(), ST))
      Windows.pop_back();
    else if (!Windows.empty() || !isControlFlow(MI, ST))
      return true;
  }
  return !Windows.empty();
}

LaneChanges::LaneChanges(const MachineFunction &MF,
                         const MachineDominatorTree &Tree, const Subtarget &ST)
    : Tree(Tree), ST(ST), Below(MF.getNumBlockIDs()),
      Within(MF.getNumBlockIDs()) {
  for (const MachineDomTreeNode *Node : post_order(Tree.getRootNode())) {
    const MachineBasicBlock &MBB = *Node->getBlock();
    int N = MBB.getNumber();
    Within[N] = changesLanes(MBB.begin(), MBB.end(), ST);
    if (const MachineDomTreeNode *Parent = Node->getIDom())
      Below[Parent->getBlock()->getNumber()] += Below[N] + Within[N];
  }
}

bool LaneChanges::noneBetween(const MachineBasicBlock &From,
                              const MachineInstr &To) const {
  // The paths stay in blocks that From dominates and Last does not. Those have
  // no change if all the changes below From are in or below Last.
  const MachineBasicBlock &Last = *To.getParent();
  int N = Last.getNumber();
  return Tree.isReachableFromEntry(&Last) &&
         Tree.properlyDominates(&From, &Last) &&
         Below[From.getNumber()] == Below[N] + Within[N] &&
         !changesLanes(Last.begin(), To, ST);
}

static bool isWholeVirtualRegister(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg();
}

/// The only definition of \p MO, if it is a \p Wanted in \p MBB.
static MachineInstr *findDef(const MachineOperand &MO, MaskOp Wanted,
                             const MachineBasicBlock &MBB,
                             const Subtarget &ST) {
  if (!isWholeVirtualRegister(MO))
    return nullptr;
  MachineInstr *Def = ST.MRI.getUniqueVRegDef(MO.getReg());
  return Def && Def->getParent() == &MBB && ST.identifyMaskOp(*Def) == Wanted
             ? Def
             : nullptr;
}

static std::optional<If> matchIf(MachineBasicBlock &MBB, const Subtarget &ST) {
  auto Enter = MBB.getFirstTerminator();
  if (Enter == MBB.end() || ST.identifyMaskOp(*Enter) != MaskOp::MoveTerm ||
      !ST.isExec(Enter->getOperand(0).getReg()) ||
      !precedesBranchOnExec(*Enter, ST))
    return std::nullopt;
  MachineInstr *Taken = findDef(Enter->getOperand(1), MaskOp::And, MBB, ST);
  if (!Taken || !isWholeVirtualRegister(Taken->getOperand(1)))
    return std::nullopt;
  Register Whole = Taken->getOperand(1).getReg();
  if (!ST.MRI.hasOneDef(Whole))
    return std::nullopt;
  for (MachineInstr &MI :
       ST.MRI.use_nodbg_instructions(Taken->getOperand(0).getReg()))
    if (findDef(MI.getOperand(0), MaskOp::Xor, MBB, ST) == &MI &&
        MI.readsRegister(Whole, nullptr) &&
        MI.registerDefIsDead(ST.reg(PhysReg::SCC), nullptr))
      return If{&MI, Whole};
  return std::nullopt;
}

static bool isEnd(const MachineInstr &MI, const Subtarget &ST) {
  return updatesExec(MI, MaskOp::Or, ST) || updatesExec(MI, MaskOp::OrTerm, ST);
}

/// The operand by which the end of \p Else takes back the first side's lanes.
static MachineOperand *findEnd(const MachineInstr &Else, const Subtarget &ST) {
  Register Done = Else.getOperand(0).getReg();
  if (!Done.isVirtual() || !ST.MRI.hasOneDef(Done))
    return nullptr;
  MachineOperand *End = nullptr;
  for (MachineOperand &Use : ST.MRI.use_nodbg_operands(Done)) {
    if (updatesExec(*Use.getParent(), MaskOp::XorTerm, ST))
      continue;
    if (End || !isEnd(*Use.getParent(), ST))
      return nullptr;
    End = &Use;
  }
  return End;
}

static bool reuseMask(const If &Start, const LaneChanges &Changes,
                      LiveIntervals &LIS, const Subtarget &ST) {
  MachineBasicBlock &MBB = *Start.Skipped->getParent();
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  Register Skipped = Start.Skipped->getOperand(0).getReg();
  MachineOperand *Use = MRI.getOneNonDBGUse(Skipped);
  if (!Use)
    return false;
  MachineInstr &Join = *Use->getParent();
  bool IsElse = ST.identifyMaskOp(Join) == MaskOp::OrSaveExec;
  if ((!IsElse && !isEnd(Join, ST)) || !Changes.noneBetween(MBB, Join))
    return false;

  auto Recompute = [&](Register Reg) {
    MRI.clearKillFlags(Reg);
    recomputeInterval(Reg, LIS, MRI);
  };
  // Changing the end of an else saves no instruction here. But it lets
  // quadrille-merge-exec-writes see that the end restores every lane.
  MachineOperand *End = IsElse ? findEnd(Join, ST) : nullptr;
  if (End && Changes.noneBetween(MBB, *End->getParent())) {
    End->setReg(Start.Whole);
    Recompute(Join.getOperand(0).getReg());
  }
  emitRemark("quadrille-reuse-if-masks", "reuse-if-masks", Join,
             "reused the mask that an if has saved");
  Use->setReg(Start.Whole);
  MRI.markUsesInDebugValueAsUndef(Skipped);
  LIS.RemoveMachineInstrFromMaps(*Start.Skipped);
  Start.Skipped->eraseFromParent();
  LIS.removeInterval(Skipped);
  LIS.removeAllRegUnitsForPhysReg(ST.reg(PhysReg::SCC));
  Recompute(Start.Whole);
  return true;
}

bool ReuseIfMasks::run(MachineFunction &MF, const Subtarget &ST) {
  SmallVector<If> Ifs;
  for (MachineBasicBlock &MBB : MF)
    if (std::optional<If> Start = matchIf(MBB, ST))
      Ifs.push_back(*Start);
  if (Ifs.empty() || !ST.MRI.tracksLiveness())
    return false;

  LaneChanges Changes(
      MF, getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree(), ST);
  bool Changed = false;
  for (const If &Start : Ifs)
    Changed |= reuseMask(Start, Changes, liveIntervals(), ST);
  return Changed;
}
