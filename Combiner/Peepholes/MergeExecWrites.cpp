//===- MergeExecWrites.cpp - One write to EXEC for two in a row -----------===//
//
// The end of an if is `$exec = S_OR $exec, Saved`. If Saved holds every lane
// that is on, that is a plain move of Saved to EXEC, which we call a restore.
// Nested ends, ifs in a row and mode switches at a join put other writes next
// to it, and three rewrites apply:
//
//   $exec = anything              dropOverwritten: nothing has run under the
//   restore Saved                 first write, so it goes.
//
//   restore Saved                 foldRestoreInto: these become
//   $exec = S_AND $exec, Mask     `$exec = S_AND Saved, Mask`.
//
//   restore Saved                 dropRepeatedSave: Saved has that value
//   Saved = S_MOV $exec           already, so the move goes.
//
// To tell a restore from any other OR, one walk over the function follows which
// registers hold a superset of EXEC.
//
//===----------------------------------------------------------------------===//

#include "UnreadMoves.h"
#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Exec.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace quadrille;

/// No register, if the operand is an immediate or undefined.
static MCRegister registerAt(const MachineInstr &MI, unsigned Index) {
  const MachineOperand &MO = MI.getOperand(Index);
  return MO.isReg() && !MO.isUndef() ? MO.getReg().asMCReg() : MCRegister();
}

static bool savesExec(const MachineInstr &MI, const Subtarget &ST) {
  return (MI.isCopy() || ST.identifyMaskOp(MI) == MaskOp::Move) &&
         registerAt(MI, 1) == ST.exec() &&
         !ST.isVectorRegister(MI.getOperand(0));
}

static bool mayDependOnExec(const MachineInstr &MI, const Subtarget &ST) {
  if (MI.isMetaInstruction() || MI.isUnconditionalBranch())
    return false;
  return MI.readsRegister(ST.reg(PhysReg::EXEC), &ST.TRI) ||
         MI.hasUnmodeledSideEffects() || MI.mayStore() || MI.isCall() ||
         MI.isTerminator() || MI.isInlineAsm() ||
         any_of(MI.operands(), [&](const MachineOperand &MO) {
           return ST.isVectorRegister(MO);
         });
}

/// Whether EXEC is the only result of \p MI that counts. SCC is the one other
/// register that we can prove dead here.
static bool onlyWritesExec(const MachineInstr &MI, const Subtarget &ST) {
  return all_of(MI.all_defs(), [&](const MachineOperand &MO) {
    return ST.isExec(MO.getReg()) ||
           (MO.getReg() == ST.reg(PhysReg::SCC) &&
            MI.getParent()->computeRegisterLiveness(
                &ST.TRI, MO.getReg(),
                std::next(MachineBasicBlock::const_iterator(MI))) ==
                MachineBasicBlock::LQR_Dead);
  });
}

namespace {

/// Which registers hold all the lanes of EXEC, and which only lanes of EXEC.
class KnownMasks {
public:
  explicit KnownMasks(const Subtarget &ST) : ST(&ST) {}

  /// Keeps what also holds on the path that \p Other describes.
  void intersect(const KnownMasks &Other);
  /// Steps over \p MI, which leaves EXEC alone.
  void step(const MachineInstr &MI);
  /// Steps over \p MI, which writes EXEC. Returns the register that it
  /// restores, if it is a restore.
  MCRegister stepOverExecWrite(const MachineInstr &MI);

private:
  /// What a write says about the new EXEC.
  struct UpperBound {
    /// Covers the new EXEC if it covered the old one. EXEC itself, for a write
    /// that only turns lanes off.
    MCRegister Mask;
    /// Whether the two are equal, provided that Mask covered the old EXEC.
    bool IsReached = false;
  };
  UpperBound findUpperBound(const MachineInstr &MI) const;
  void forgetResults(const MachineInstr &MI);

  const Subtarget *ST;
  /// Each holds all lanes of the next, and the last those of EXEC. So nested
  /// ifs leave their saved masks here, the outermost first.
  SmallVector<MCRegister, 4> Supersets;
  /// The lanes for one side of an if. Known only within a block.
  MCRegister Subset;
};

class Merger {
public:
  Merger(MachineFunction &MF, const Subtarget &ST)
      : MF(MF), ST(ST), Now{KnownMasks(ST), {}},
        AtEnd(MF.getNumBlockIDs(), Now) {}

  bool run();

private:
  void enter(const MachineBasicBlock &MBB);
  void visit(MachineInstr &MI);
  void visitExecWrite(MachineInstr &MI);

  void dropOverwritten();
  MachineInstr &foldRestoreInto(MachineInstr &MI);
  bool dropRepeatedSave(MachineInstr &MI);

  void keepRestoredAlive(MachineInstr &Until);
  void erase(MachineInstr &MI);

  struct State {
    KnownMasks Masks;
    /// The latest write to EXEC on each path, if nothing has run under it.
    SmallVector<MachineInstr *, 2> UnusedWrites;
  };

  MachineFunction &MF;
  const Subtarget &ST;
  State Now;
  /// By block number. Knows nothing until the block has been visited.
  SmallVector<State, 0> AtEnd;
  /// A restore in this block, for as long as EXEC is equal to Restored.
  MachineInstr *Restore = nullptr;
  MCRegister Restored;
  /// The moves that save EXEC. A rewrite may leave one without a reader.
  SmallVector<MachineInstr *> Saves;
  bool Changed = false;
};

} // namespace

void KnownMasks::intersect(const KnownMasks &Other) {
  SmallVector<MCRegister, 4> Common;
  ArrayRef<MCRegister> Rest = Other.Supersets;
  for (MCRegister Reg : Supersets)
    if (const auto *Found = find(Rest, Reg); Found != Rest.end()) {
      Common.push_back(Reg);
      Rest = {std::next(Found), Rest.end()};
    }
  Supersets = Common;
  Subset = {};
}

void KnownMasks::forgetResults(const MachineInstr &MI) {
  erase_if(Supersets,
           [&](MCRegister Reg) { return MI.modifiesRegister(Reg, &ST->TRI); });
  if (Subset && MI.modifiesRegister(Subset, &ST->TRI))
    Subset = {};
}

void KnownMasks::step(const MachineInstr &MI) {
  forgetResults(MI);
  if (savesExec(MI, *ST))
    Supersets.push_back(registerAt(MI, 0));
  else if (ST->identifyMaskOp(MI) == MaskOp::And &&
           registerAt(MI, 1) == ST->exec())
    Subset = registerAt(MI, 0);
}

KnownMasks::UpperBound
KnownMasks::findUpperBound(const MachineInstr &MI) const {
  MCRegister Exec = ST->exec();
  MaskOp Kind = MI.isCopy() ? MaskOp::Move : ST->identifyMaskOp(MI);
  if (ST->family(MI) == Family::CompareToExec || Kind == MaskOp::AndSaveExec)
    return {Exec};
  if (Kind == MaskOp::AndNotSaveExec || Kind == MaskOp::OrSaveExec)
    return {registerAt(MI, 1)};
  if (Kind == MaskOp::Other || registerAt(MI, 0) != Exec)
    return {};

  auto IsSubset = [&](unsigned Index) {
    return Subset && registerAt(MI, Index) == Subset;
  };
  switch (Kind) {
  case MaskOp::Move:
    if (IsSubset(1))
      return {Exec};
    return {registerAt(MI, 1), /*IsReached=*/true};
  case MaskOp::Xor:
    if (registerAt(MI, 1) == Exec && IsSubset(2))
      return {Exec};
    return {};
  case MaskOp::And:
  case MaskOp::AndNot:
    return {registerAt(MI, 1)};
  case MaskOp::Or:
    if (registerAt(MI, 1) == Exec)
      return {registerAt(MI, 2), /*IsReached=*/true};
    return {};
  default:
    return {};
  }
}

MCRegister KnownMasks::stepOverExecWrite(const MachineInstr &MI) {
  // The supersets of the bound still cover EXEC. Of the others we lose track.
  auto [Bound, IsReached] = findUpperBound(MI);
  auto *Found = find(Supersets, Bound);
  bool WasSuperset = Found != Supersets.end();
  if (WasSuperset)
    Supersets.erase(std::next(Found), Supersets.end());
  else if (Bound != ST->exec())
    Supersets.clear();

  // A saveexec also returns the old EXEC.
  forgetResults(MI);
  MaskOp Kind = ST->identifyMaskOp(MI);
  if (Kind == MaskOp::AndSaveExec)
    Supersets.push_back(registerAt(MI, 0));
  Subset = Kind == MaskOp::OrSaveExec ? registerAt(MI, 0) : MCRegister();
  return WasSuperset && IsReached ? Bound : MCRegister();
}

void Merger::erase(MachineInstr &MI) {
  emitRemark("quadrille-merge-exec-writes", "merge-exec-writes", MI,
             "dropped a needless save or write of EXEC");
  MI.eraseFromParent();
  Changed = true;
}

void Merger::keepRestoredAlive(MachineInstr &Until) {
  invariant(Restore->getParent() == Until.getParent(),
            "a restore of EXEC is merged only within its block");
  for (MachineInstr &MI :
       make_range(Restore->getIterator(), Until.getIterator()))
    MI.clearRegisterKills(Restored, &ST.TRI);
}

// The restore stays one without them: a write that brought in other lanes would
// have made us lose track of the restored register.
void Merger::dropOverwritten() {
  for (MachineInstr *Write : Now.UnusedWrites)
    if (onlyWritesExec(*Write, ST))
      erase(*Write);
}

/// Returns the instruction that stands for \p MI afterwards.
MachineInstr &Merger::foldRestoreInto(MachineInstr &MI) {
  if (!Restore || Now.UnusedWrites.empty())
    return MI;
  MaskOp Kind = ST.identifyMaskOp(MI);
  // The next if would save EXEC to the register that it has just come from.
  bool SavesAgain =
      Kind == MaskOp::AndSaveExec && registerAt(MI, 0) == Restored;
  bool Narrows = (Kind == MaskOp::And || Kind == MaskOp::AndNot) &&
                 registerAt(MI, 0) == ST.exec() &&
                 registerAt(MI, 1) == ST.exec();
  if (!SavesAgain && !Narrows)
    return MI;
  unsigned MaskIndex = SavesAgain ? 1 : 2;
  if (registerAt(MI, MaskIndex) == ST.exec() || !onlyWritesExec(*Restore, ST))
    return MI;

  keepRestoredAlive(MI);
  MachineInstr *Folded =
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
              ST.desc(SavesAgain ? MaskOp::And : Kind), ST.exec())
          .addReg(Restored)
          .add(MI.getOperand(MaskIndex));
  Folded->clearRegisterKills(Restored, &ST.TRI);
  erase(*std::exchange(Restore, nullptr));
  MI.eraseFromParent();
  Now.UnusedWrites.clear();
  return *Folded;
}

bool Merger::dropRepeatedSave(MachineInstr &MI) {
  if (!Restore || !savesExec(MI, ST) || registerAt(MI, 0) != Restored)
    return false;
  keepRestoredAlive(MI);
  erase(MI);
  return true;
}

void Merger::visitExecWrite(MachineInstr &MI) {
  Restored = Now.Masks.stepOverExecWrite(MI);
  Restore = Restored && !MI.modifiesRegister(Restored, &ST.TRI) ? &MI : nullptr;
  if (Restored)
    dropOverwritten();
  Now.UnusedWrites.clear();
  // Any other kind of write may do more than its operands show.
  if (MI.isCopy() || ST.identifyMaskOp(MI) != MaskOp::Other)
    Now.UnusedWrites.push_back(&MI);
}

void Merger::visit(MachineInstr &MI) {
  if (dropRepeatedSave(MI))
    return;
  if (writesExec(MI, ST))
    return visitExecWrite(foldRestoreInto(MI));

  Now.Masks.step(MI);
  if (!Now.UnusedWrites.empty() && mayDependOnExec(MI, ST))
    Now.UnusedWrites.clear();
  if (Restore && MI.modifiesRegister(Restored, &ST.TRI))
    Restore = nullptr;
  if (savesExec(MI, ST))
    Saves.push_back(&MI);
}

/// Nothing is known yet on a back edge, so a loop starts with no supersets.
void Merger::enter(const MachineBasicBlock &MBB) {
  Now = {KnownMasks(ST), {}};
  Restore = nullptr;
  for (auto [I, From] : enumerate(MBB.predecessors())) {
    State &Incoming = AtEnd[From->getNumber()];
    if (I == 0)
      Now.Masks = Incoming.Masks;
    Now.Masks.intersect(Incoming.Masks);
    // Another successor might run under the write.
    if (From->succ_size() == 1)
      append_range(Now.UnusedWrites, std::exchange(Incoming.UnusedWrites, {}));
  }
}

bool Merger::run() {
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    enter(*MBB);
    for (MachineInstr &MI : make_early_inc_range(
             instructionsWithoutDebug(MBB->begin(), MBB->end())))
      visit(MI);
    AtEnd[MBB->getNumber()] = std::move(Now);
  }
  if (Changed)
    for (MachineInstr *Save : Saves)
      eraseIfUnread(*Save, ST);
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
