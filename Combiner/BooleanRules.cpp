//===- BooleanRules.cpp - Rules on compares, selects and branches ---------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

/// The input of \p MI, if that flips the lowest bit of it and no other.
static Register matchNot(const MachineInstr &MI, const RuleContext &Ctx) {
  if (MI.getOpcode() != TargetOpcode::G_XOR)
    return {};
  for (unsigned Side : {2, 1})
    if (std::optional<APInt> K = Ctx.intConstant(MI.getOperand(Side).getReg());
        K && K->isOne())
      return MI.getOperand(3 - Side).getReg();
  return {};
}

bool quadrille::dropDoubleNot(MachineInstr &MI, const RuleContext &Ctx) {
  Register Once = matchNot(MI, Ctx), Result = MI.getOperand(0).getReg();
  Register Input = Once ? matchNot(*Ctx.defOf(Once), Ctx) : Register();
  if (!Input || Ctx.ST.bankOf(Input) != Ctx.ST.bankOf(Result))
    return false;
  Ctx.B.buildCopy(Result, Input);
  MI.eraseFromParent();
  return true;
}

bool quadrille::invertScalarCompare(MachineInstr &MI, const RuleContext &Ctx) {
  Register Input = matchNot(MI, Ctx), Result = MI.getOperand(0).getReg();
  auto *Compare =
      dyn_cast_if_present<GAnyCmp>(Input ? Ctx.defOf(Input) : nullptr);
  if (!Compare || Ctx.ST.bankOf(Compare->getReg(0)) != Ctx.ST.bankOf(Result))
    return false;
  // A second scalar compare costs no more than the xor, and needs no flag.
  if (Ctx.ST.bankOf(Result) != Bank::SGPR)
    return false;
  Ctx.B.buildInstr(Compare->getOpcode(), {Result},
                   {CmpInst::getInversePredicate(Compare->getCond()),
                    Compare->getLHSReg(), Compare->getRHSReg()},
                   Compare->getFlags());
  MI.eraseFromParent();
  return true;
}

bool quadrille::invertVectorCompares(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned MaxNodes = 16;
  Register Input = matchNot(MI, Ctx);
  SmallVector<MachineInstr *> Tree = {Input ? Ctx.soleDefOf(Input) : nullptr};
  for (unsigned I = 0; I != Tree.size(); ++I) {
    MachineInstr *Node = Tree[I];
    if (!Node || Tree.size() > MaxNodes || !Node->isPreISelOpcode() ||
        Ctx.ST.bankOf(Node->getOperand(0).getReg()) != Bank::VCC)
      return false;
    if (isa<GAnd, GOr>(Node))
      for (const MachineOperand &Side : Node->explicit_uses())
        Tree.push_back(Ctx.soleDefOf(Side.getReg()));
    else if (!isa<GAnyCmp>(Node))
      return false;
  }

  for (MachineInstr *Node : Tree) {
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
  Ctx.B.buildCopy(MI.getOperand(0), Input);
  MI.eraseFromParent();
  return true;
}

bool quadrille::swapSelectOfNot(MachineInstr &MI, const RuleContext &Ctx) {
  auto &Select = cast<GSelect>(MI);
  if (Ctx.ST.bankOf(Select.getCondReg()) != Bank::VCC)
    return false;
  Register Input = matchNot(*Ctx.defOf(Select.getCondReg()), Ctx);
  if (!Input || Ctx.ST.bankOf(Input) != Bank::VCC)
    return false;
  Ctx.B.buildSelect(Select.getReg(0), Input, Select.getFalseReg(),
                    Select.getTrueReg(), MI.getFlags());
  MI.eraseFromParent();
  return true;
}

bool quadrille::testFlagDirectly(MachineInstr &Branch, const RuleContext &Ctx) {
  Register Condition = Branch.getOperand(0).getReg();
  Register Flag = matchNot(*Ctx.defOf(Condition), Ctx);
  if (!Flag || Ctx.ST.bankOf(Condition) != Bank::SGPR)
    return false;
  DstOp Scalar(&Ctx.ST.bank(Bank::SGPR), Ctx.MRI.getType(Flag));
  auto One = Ctx.B.buildConstant(Scalar, 1);
  Ctx.setOperand(
      Branch, 0,
      Ctx.B.buildICmp(CmpInst::ICMP_NE, Scalar, Flag, One).getReg(0));
  return true;
}

// Once anything has overwritten SCC, the flag has to be saved and then tested.
// The test alone costs as much as the compare did.
bool quadrille::repeatScalarCompare(MachineInstr &MI, const RuleContext &Ctx) {
  unsigned Index = isa<GSelect>(MI) ? 1 : 0;
  Register Flag = MI.getOperand(Index).getReg();
  const auto *Compare = dyn_cast<GAnyCmp>(Ctx.defOf(Flag));
  if (!Compare || Ctx.ST.bankOf(Flag) != Bank::SGPR)
    return false;

  // A select leaves SCC alone, and so does what makes no code.
  static constexpr unsigned MaxDistance = 16;
  unsigned Distance = 0;
  for (const MachineInstr &Earlier : instructionsWithoutDebug(
           std::next(MI.getReverseIterator()), MI.getParent()->instr_rend())) {
    if (&Earlier == Compare)
      return false;
    const auto *Select = dyn_cast<GSelect>(&Earlier);
    bool KeepsSCC =
        (Select && Select->getCondReg() == Flag) || Earlier.isCopy() ||
        is_contained({TargetOpcode::G_CONSTANT, TargetOpcode::G_FCONSTANT,
                      TargetOpcode::G_IMPLICIT_DEF, TargetOpcode::G_TRUNC},
                     Earlier.getOpcode());
    if (!KeepsSCC || ++Distance > MaxDistance)
      break;
  }

  // A constant is rebuilt too, so that it is not kept in a register.
  auto Nearby = [&](Register Reg) {
    std::optional<APInt> K = Ctx.intConstant(Reg);
    return K && Ctx.MRI.getType(Reg).isScalar()
               ? Ctx.B
                     .buildConstant(
                         {&Ctx.ST.bank(Bank::SGPR), Ctx.MRI.getType(Reg)}, *K)
                     .getReg(0)
               : Reg;
  };
  Register Again = Ctx.MRI.cloneVirtualRegister(Flag);
  Ctx.B.buildInstr(Compare->getOpcode(), {Again},
                   {Compare->getCond(), Nearby(Compare->getLHSReg()),
                    Nearby(Compare->getRHSReg())},
                   Compare->getFlags());
  Ctx.setOperand(MI, Index, Again);
  return true;
}
