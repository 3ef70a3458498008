//===- ShareExitValues.cpp - One register for a loop's variable -----------===//
//
// The structurizer leads a break through the latch, where the next value of
// each variable is then undefined:
//
//   header:  x = phi(first, next)     may break to latch
//   body:    y = x + 1
//   latch:   next = phi(undef from header, y from body)
//   exit:    use x
//
// So x seems to live through the body, beside y, and needs a copy on each trip.
// With x in place of undef the exit can use next, and one register will do.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace quadrille;

/// The most ways into a latch that are looked at.
static constexpr unsigned MaxPredecessors = 8;

static const GIntrinsic *matchIntrinsic(Register Reg, Intrinsic::ID ID,
                                        const MachineRegisterInfo &MRI) {
  const auto *Call = dyn_cast<GIntrinsic>(MRI.getVRegDef(Reg));
  return Call && Call->is(ID) ? Call : nullptr;
}

namespace {

struct ExitEdge {
  /// The latch's predecessors from which no lane goes straight on to the exit.
  SmallVector<const MachineBasicBlock *> Staying;
  bool IsDivergent = false;
};

} // namespace

static ExitEdge analyzeExit(const MachineBasicBlock &Latch,
                            const MachineBasicBlock &Exit,
                            const MachineRegisterInfo &MRI) {
  auto Branch = Latch.getFirstTerminator();
  if (Branch == Latch.end() || Branch->getOpcode() != TargetOpcode::G_BRCOND)
    return {};
  ExitEdge Edge;
  Register Flag = Branch->getOperand(0).getReg();
  bool ExitsOn = Branch->getOperand(1).getMBB() == &Exit;
  if (const auto *Loop = matchIntrinsic(Flag, Intrinsic::amdgcn_loop, MRI)) {
    const auto *Break = matchIntrinsic(Loop->getOperand(2).getReg(),
                                       Intrinsic::amdgcn_if_break, MRI);
    if (!Break || !ExitsOn || Break->getParent() != &Latch)
      return {};
    Flag = Break->getOperand(2).getReg();
    Edge.IsDivergent = true;
  }
  if (Register Input; mi_match(Flag, MRI, m_Not(m_Reg(Input)))) {
    Flag = Input;
    ExitsOn = !ExitsOn;
  }

  const auto *Choice = dyn_cast<GPhi>(MRI.getVRegDef(Flag));
  if (Choice && Choice->getParent() == &Latch)
    for (unsigned I : seq(Choice->getNumIncomingValues()))
      if (auto Known = getIConstantVRegValWithLookThrough(
              Choice->getIncomingValue(I), MRI);
          Known && Known->Value.isZero() == ExitsOn)
        Edge.Staying.push_back(Choice->getIncomingBlock(I));
  return Edge;
}

static MachineOperand *findIncoming(MachineInstr &Phi,
                                    const MachineBasicBlock &From) {
  for (unsigned I = 1; I < Phi.getNumOperands(); I += 2)
    if (Phi.getOperand(I + 1).getMBB() == &From)
      return &Phi.getOperand(I);
  return nullptr;
}

static MachineOperand &getIncoming(MachineInstr &Phi,
                                   const MachineBasicBlock &Predecessor) {
  MachineOperand *Input = findIncoming(Phi, Predecessor);
  if (!Input)
    reportBrokenInvariant("a phi has an input for each predecessor");
  return *Input;
}

static bool isCounter(const GPhi &Next, const MachineRegisterInfo &MRI) {
  return any_of(seq(Next.getNumIncomingValues()), [&](unsigned I) {
    return isa<GAdd, GSub, GPtrAdd>(MRI.getVRegDef(Next.getIncomingValue(I)));
  });
}

/// Makes \p Use, on or past an edge out of \p Latch, read the variable's next
/// value.
static bool share(MachineOperand &Use, const MachineBasicBlock &Latch,
                  const ExitEdge &Edge, const MachineRegisterInfo &MRI) {
  Register Current = Use.getReg();
  auto *Variable = dyn_cast<GPhi>(MRI.getVRegDef(Current));
  // Booleans become lane masks, which each edge has to merge.
  if (!Variable || Variable->getParent() == &Latch ||
      MRI.getType(Current) == S1)
    return false;
  const MachineOperand *BackEdge = findIncoming(*Variable, Latch);
  auto *Next = dyn_cast_if_present<GPhi>(
      BackEdge ? MRI.getVRegDef(BackEdge->getReg()) : nullptr);
  if (!Next || Next->getParent() != &Latch)
    return false;
  // A counter is likely to be uniform, and would not stay so.
  if (Edge.IsDivergent && isCounter(*Next, MRI))
    return false;

  SmallVector<MachineOperand *> Leaving;
  for (const MachineBasicBlock *From : Latch.predecessors())
    if (!is_contained(Edge.Staying, From))
      Leaving.push_back(&getIncoming(*Next, *From));
  if (!all_of(Leaving, [&](const MachineOperand *MO) {
        return MO->getReg() == Current ||
               getOpcodeDef<GImplicitDef>(MO->getReg(), MRI);
      }))
    return false;
  for (MachineOperand *MO : Leaving)
    MO->setReg(Current);
  emitRemark("quadrille-share-exit-values", "share-exit-values",
             *Use.getParent(),
             "a loop's variable keeps its register across a break");
  Use.setReg(Next->getReg(0));
  return true;
}

/// The reads of the loop's variables past \p Exit, where no phi has to stand
/// between them and the loop.
static SmallVector<MachineOperand *>
findReadsPast(const MachineBasicBlock &Exit, MachineBasicBlock &Header,
              const MachineDominatorTree &Tree) {
  SmallVector<MachineOperand *> Reads;
  for (MachineInstr &Variable : Header.phis())
    for (MachineOperand &Use :
         Header.getParent()->getRegInfo().use_nodbg_operands(
             Variable.getOperand(0).getReg())) {
      const MachineInstr &Reader = *Use.getParent();
      if (Tree.dominates(
              &Exit, Reader.isPHI()
                         ? Reader.getOperand(Use.getOperandNo() + 1).getMBB()
                         : Reader.getParent()))
        Reads.push_back(&Use);
    }
  return Reads;
}

static bool shareExitValues(MachineFunction &MF, const Subtarget &ST) {
  bool Changed = false;
  std::optional<MachineDominatorTree> Tree;
  for (MachineBasicBlock &Latch : MF) {
    if (Latch.succ_size() != 2 || Latch.pred_size() > MaxPredecessors)
      continue;
    for (unsigned Side : {0, 1}) {
      MachineBasicBlock &Exit = *Latch.succ_begin()[Side],
                        &Header = *Latch.succ_begin()[1 - Side];
      ExitEdge Edge = analyzeExit(Latch, Exit, ST.MRI);
      if (Edge.Staying.empty() || Exit.pred_size() > MaxPredecessors)
        continue;
      for (MachineInstr &Phi : Exit.phis())
        Changed |= share(getIncoming(Phi, Latch), Latch, Edge, ST.MRI);
      if (Exit.pred_size() != 1)
        continue;
      if (!Tree)
        Tree.emplace(MF);
      for (MachineOperand *Use : findReadsPast(Exit, Header, *Tree))
        Changed |= share(*Use, Latch, Edge, ST.MRI);
    }
  }
  return Changed;
}

Pass *quadrille::createShareExitValuesPass() {
  return new PlainPass<shareExitValues>("Quadrille: share exit values",
                                        InputStage::Generic,
                                        Purpose::Optimization, Preserves::CFG);
}
