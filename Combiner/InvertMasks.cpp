//===- InvertMasks.cpp - Compute the opposite lane mask where it pays -----===//
//
// A web is a set of compares, and the ands and ors that join them. By De
// Morgan's laws it can compute the opposite masks at no cost, if only NOTs and
// selects read it. A NOT then goes. A select swaps its sides, and has the short
// encoding if the true side is a VGPR.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions in a web and its readers.
static constexpr unsigned SearchBudget = 32;
/// An instruction less is worth this many short encodings.
static constexpr int InversionWorth = 3;

namespace {

struct Web {
  SmallVector<MachineInstr *> Nodes, Inversions;
  SmallVector<GSelect *> Selects;
};

} // namespace

static std::optional<Web> findWeb(Register Mask, const RuleContext &Ctx) {
  Web Found;
  SmallSetVector<MachineInstr *, 8> Work;
  Work.insert(Ctx.MRI.getVRegDef(Mask));
  for (unsigned I = 0, Looked = 0; I != Work.size(); ++I) {
    MachineInstr *Node = Work[I];
    if (!isa<GAnyCmp, GAnd, GOr>(Node) ||
        Ctx.ST.bankOf(Node->getOperand(0).getReg()) != Bank::VCC)
      return std::nullopt;
    if (!isa<GAnyCmp>(Node))
      for (const MachineOperand &Side : Node->explicit_uses())
        Work.insert(Ctx.MRI.getVRegDef(Side.getReg()));

    for (MachineOperand &Use :
         Ctx.MRI.use_nodbg_operands(Node->getOperand(0).getReg())) {
      MachineInstr &Reader = *Use.getParent();
      if (++Looked > SearchBudget)
        return std::nullopt;
      if (Ctx.matchNot(Reader))
        Found.Inversions.push_back(&Reader);
      else if (isa<GSelect>(Reader) && Use.getOperandNo() == 1)
        Found.Selects.push_back(cast<GSelect>(&Reader));
      else if (isa<GAnd, GOr>(Reader))
        Work.insert(&Reader);
      else
        return std::nullopt;
    }
  }
  Found.Nodes = Work.takeVector();
  return Found;
}

static int estimateGain(const Web &W, const RuleContext &Ctx) {
  auto IsVector = [&](Register Reg) {
    return !Ctx.intConstant(Reg) &&
           Ctx.isVGPR(Ctx.defOf(Reg)->getOperand(0).getReg());
  };
  int Gain = InversionWorth * W.Inversions.size();
  for (const GSelect *Select : W.Selects)
    Gain += IsVector(Select->getFalseReg()) - IsVector(Select->getTrueReg());
  return Gain;
}

static void invert(const Web &W, const RuleContext &Ctx) {
  for (MachineInstr *Node : W.Nodes) {
    Ctx.Observer.changingInstr(*Node);
    if (auto *Compare = dyn_cast<GAnyCmp>(Node))
      Node->getOperand(1).setPredicate(
          CmpInst::getInversePredicate(Compare->getCond()));
    else
      Node->setDesc(Ctx.ST.TII.get(isa<GAnd>(Node) ? TargetOpcode::G_OR
                                                   : TargetOpcode::G_AND));
    Node->clearFlag(MachineInstr::Disjoint);
    // A debugger would now show the opposite value.
    Ctx.MRI.markUsesInDebugValueAsUndef(Node->getOperand(0).getReg());
    Ctx.Observer.changedInstr(*Node);
  }
  for (GSelect *Select : W.Selects) {
    Register IfTrue = Select->getTrueReg();
    Ctx.setOperand(*Select, 2, Select->getFalseReg());
    Ctx.setOperand(*Select, 3, IfTrue);
  }
  for (MachineInstr *Inversion : W.Inversions) {
    Ctx.B.setInstrAndDebugLoc(*Inversion);
    Ctx.B.buildCopy(Inversion->getOperand(0), Ctx.matchNot(*Inversion));
    Inversion->eraseFromParent();
  }
}

bool quadrille::invertMasks(MachineInstr &MI, const RuleContext &Ctx) {
  Register Mask =
      isa<GSelect>(MI) ? cast<GSelect>(MI).getCondReg() : Ctx.matchNot(MI);
  std::optional<Web> W = Mask ? findWeb(Mask, Ctx) : std::nullopt;
  if (!W || estimateGain(*W, Ctx) <= 0 ||
      !all_of(W->Inversions, [&](const MachineInstr *Inversion) {
        return Ctx.mayBecomeCompare(Inversion->getOperand(0).getReg());
      }))
    return false;
  invert(*W, Ctx);
  return true;
}
