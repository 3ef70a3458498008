//===- MergeExecWrites.cpp - One write to EXEC for two in a row -----------===//
//
// The end of an if is `$exec = S_OR $exec, Saved`. If Saved holds every lane
// that is on, that is a plain move: a write just before it is dead, and one
// just after it can read Saved instead. Nested ends, ifs in a row and mode
// switches at a join all make such pairs.
//
//===----------------------------------------------------------------------===//

#include "UnreadMoves.h"
#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// What is known of EXEC at a point.
struct ExecState {
  /// Registers that each hold all lanes of the next, and the last those of
  /// EXEC.
  SmallVector<MCRegister, 4> Nest;
  /// The latest write to EXEC on each path, if nothing has depended on it.
  SmallVector<MachineInstr *, 2> Unobserved;
};

/// An instruction that leaves in EXEC no lanes but those of Bound.
struct BoundedWrite {
  MCRegister Bound;
  /// Whether it leaves all of them.
  bool IsRestore = false;
};

class Merger {
public:
  Merger(MachineFunction &MF, const Subtarget &ST)
      : MF(MF), ST(ST), AtEnd(MF.getNumBlockIDs()) {}

  bool run();

private:
  void enter(const MachineBasicBlock &MBB);
  void visit(MachineInstr &MI);
  void visitExecWrite(MachineInstr &MI);
  void erase(MachineInstr &MI);
  void forgetResults(const MachineInstr &MI);
  bool savesExec(const MachineInstr &MI) const;
  bool mayDependOnExec(const MachineInstr &MI) const;
  BoundedWrite findBound(const MachineInstr &MI) const;
  bool onlyWritesExec(const MachineInstr &MI) const;
  void keepRestoredAlive(MachineInstr &Until);
  MachineInstr &foldRestoreInto(MachineInstr &MI);

  MachineFunction &MF;
  const Subtarget &ST;
  /// By block number.
  SmallVector<ExecState, 0> AtEnd;
  ExecState State;
  /// The restore in this block that has made EXEC equal to Restored.
  MachineInstr *Restore = nullptr;
  MCRegister Restored;
  /// A register with some of EXEC's lanes, as an if or an else computes it.
  MCRegister Part;
  SmallVector<MachineInstr *> SavingMoves;
  bool Changed = false;
};

} // namespace

static MCRegister registerAt(const MachineInstr &MI, unsigned Index) {
  const MachineOperand &MO = MI.getOperand(Index);
  return MO.isReg() && !MO.isUndef() ? MO.getReg().asMCReg() : MCRegister();
}

/// Keeps of \p Nest what \p Other has too, in the same order.
static void intersect(SmallVectorImpl<MCRegister> &Nest,
                      ArrayRef<MCRegister> Other) {
  SmallVector<MCRegister, 4> Common;
  for (MCRegister Reg : Nest)
    if (const auto *Found = find(Other, Reg); Found != Other.end()) {
      Common.push_back(Reg);
      Other = {std::next(Found), Other.end()};
    }
  Nest = Common;
}

/// Nothing is known yet on a back edge, so a loop starts with an empty nest.
void Merger::enter(const MachineBasicBlock &MBB) {
  State = {};
  Restore = nullptr;
  Part = {};
  for (auto [I, From] : enumerate(MBB.predecessors())) {
    ExecState &Incoming = AtEnd[From->getNumber()];
    if (I == 0)
      State.Nest = Incoming.Nest;
    intersect(State.Nest, Incoming.Nest);
    if (From->succ_size() == 1)
      append_range(State.Unobserved, std::exchange(Incoming.Unobserved, {}));
  }
}

bool Merger::savesExec(const MachineInstr &MI) const {
  return (MI.isCopy() || ST.identifyMaskOp(MI) == MaskOp::Move) &&
         registerAt(MI, 1) == ST.exec() &&
         !ST.isVectorRegister(MI.getOperand(0));
}

bool Merger::mayDependOnExec(const MachineInstr &MI) const {
  if (MI.isMetaInstruction() || MI.isUnconditionalBranch())
    return false;
  return MI.readsRegister(ST.reg(PhysReg::EXEC), &ST.TRI) ||
         MI.hasUnmodeledSideEffects() || MI.mayStore() || MI.isCall() ||
         MI.isTerminator() || MI.isInlineAsm() ||
         any_of(MI.operands(), [&](const MachineOperand &MO) {
           return ST.isVectorRegister(MO);
         });
}

/// The bound is EXEC itself if \p MI can only turn lanes off.
BoundedWrite Merger::findBound(const MachineInstr &MI) const {
  if (ST.family(MI) == Family::CompareToExec)
    return {ST.exec()};
  MaskOp Kind = MI.isCopy() ? MaskOp::Move : ST.identifyMaskOp(MI);
  switch (Kind) {
  case MaskOp::AndSaveExec:
    return {ST.exec()};
  case MaskOp::AndNotSaveExec:
  case MaskOp::OrSaveExec:
    return {registerAt(MI, 1)};
  default:
    break;
  }
  if (Kind == MaskOp::Other || registerAt(MI, 0) != ST.exec())
    return {};
  switch (Kind) {
  case MaskOp::Move:
    if (Part && registerAt(MI, 1) == Part)
      return {ST.exec()};
    return {registerAt(MI, 1), true};
  case MaskOp::Xor:
    if (Part && registerAt(MI, 1) == ST.exec() && registerAt(MI, 2) == Part)
      return {ST.exec()};
    return {};
  case MaskOp::And:
  case MaskOp::AndNot:
    return {registerAt(MI, 1)};
  case MaskOp::Or:
    if (registerAt(MI, 1) == ST.exec())
      return {registerAt(MI, 2), true};
    return {};
  default:
    return {};
  }
}

/// SCC may be dead too. Live-ins would not tell that of other registers.
bool Merger::onlyWritesExec(const MachineInstr &MI) const {
  return all_of(MI.all_defs(), [&](const MachineOperand &MO) {
    return ST.isExec(MO.getReg()) ||
           (MO.getReg() == ST.reg(PhysReg::SCC) &&
            MI.getParent()->computeRegisterLiveness(
                &ST.TRI, MO.getReg(),
                std::next(MachineBasicBlock::const_iterator(MI))) ==
                MachineBasicBlock::LQR_Dead);
  });
}

void Merger::erase(MachineInstr &MI) {
  emitRemark("quadrille-merge-exec-writes", "merge-exec-writes", MI,
             "dropped a needless save or write of EXEC");
  MI.eraseFromParent();
  Changed = true;
}

void Merger::keepRestoredAlive(MachineInstr &Until) {
  for (MachineInstr &MI :
       make_range(Restore->getIterator(), Until.getIterator()))
    MI.clearRegisterKills(Restored, &ST.TRI);
}

/// Returns the instruction that stands for \p MI afterwards.
MachineInstr &Merger::foldRestoreInto(MachineInstr &MI) {
  MaskOp Kind = ST.identifyMaskOp(MI);
  bool SavesAgain =
      Kind == MaskOp::AndSaveExec && registerAt(MI, 0) == Restored;
  bool Narrows = (Kind == MaskOp::And || Kind == MaskOp::AndNot) &&
                 registerAt(MI, 0) == ST.exec() &&
                 registerAt(MI, 1) == ST.exec();
  if (!SavesAgain && !Narrows)
    return MI;
  unsigned Mask = SavesAgain ? 1 : 2;
  if (registerAt(MI, Mask) == ST.exec() || !onlyWritesExec(*Restore))
    return MI;

  keepRestoredAlive(MI);
  MachineInstr *Folded =
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
              ST.desc(SavesAgain ? MaskOp::And : Kind), ST.exec())
          .addReg(Restored)
          .add(MI.getOperand(Mask));
  Folded->clearRegisterKills(Restored, &ST.TRI);
  erase(*Restore);
  MI.eraseFromParent();
  State.Unobserved.clear();
  return *Folded;
}

void Merger::forgetResults(const MachineInstr &MI) {
  erase_if(State.Nest,
           [&](MCRegister Reg) { return MI.modifiesRegister(Reg, &ST.TRI); });
  if (Restore && MI.modifiesRegister(Restored, &ST.TRI))
    Restore = nullptr;
  if (Part && MI.modifiesRegister(Part, &ST.TRI))
    Part = {};
}

void Merger::visitExecWrite(MachineInstr &MI) {
  auto [Bound, IsRestore] = findBound(MI);
  auto *InNest = find(State.Nest, Bound);
  IsRestore &= InNest != State.Nest.end();
  if (InNest != State.Nest.end())
    State.Nest.erase(std::next(InNest), State.Nest.end());
  else if (Bound != ST.exec())
    State.Nest.clear();

  // Bound was in the nest before these writes too, or they would have ended it.
  if (IsRestore)
    for (MachineInstr *Write : State.Unobserved)
      if (onlyWritesExec(*Write))
        erase(*Write);
  State.Unobserved.clear();
  if (MI.isCopy() || ST.identifyMaskOp(MI) != MaskOp::Other)
    State.Unobserved.push_back(&MI);

  Restore = IsRestore ? &MI : nullptr;
  Restored = Bound;
  forgetResults(MI);
  if (ST.identifyMaskOp(MI) == MaskOp::AndSaveExec)
    State.Nest.push_back(registerAt(MI, 0));
  Part = ST.identifyMaskOp(MI) == MaskOp::OrSaveExec ? registerAt(MI, 0)
                                                     : MCRegister();
}

void Merger::visit(MachineInstr &MI) {
  if (savesExec(MI) && Restore && registerAt(MI, 0) == Restored) {
    keepRestoredAlive(MI);
    return erase(MI);
  }
  if (MI.modifiesRegister(ST.reg(PhysReg::EXEC), &ST.TRI))
    return visitExecWrite(
        Restore && !State.Unobserved.empty() ? foldRestoreInto(MI) : MI);

  if (!State.Unobserved.empty() && mayDependOnExec(MI))
    State.Unobserved.clear();
  forgetResults(MI);
  if (savesExec(MI)) {
    State.Nest.push_back(registerAt(MI, 0));
    SavingMoves.push_back(&MI);
  } else if (ST.identifyMaskOp(MI) == MaskOp::And &&
             registerAt(MI, 1) == ST.exec()) {
    Part = registerAt(MI, 0);
  }
}

bool Merger::run() {
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    enter(*MBB);
    for (MachineInstr &MI : make_early_inc_range(
             instructionsWithoutDebug(MBB->begin(), MBB->end())))
      visit(MI);
    AtEnd[MBB->getNumber()] = std::move(State);
  }
  if (Changed)
    for (MachineInstr *Move : SavingMoves)
      eraseIfUnread(*Move, ST);
  return Changed;
}

static bool mergeExecWrites(MachineFunction &MF, const Subtarget &ST) {
  return MF.getProperties().hasNoVRegs() && ST.MRI.tracksLiveness() &&
         Merger(MF, ST).run();
}

Pass *quadrille::createMergeExecWritesPass() {
  return new PlainPass<mergeExecWrites>("Quadrille: merge writes to EXEC",
                                        InputStage::Selected,
                                        Purpose::Optimization, Preserves::CFG);
}
