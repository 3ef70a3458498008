//===- BooleanRules.cpp - Rules on compares, selects and branches ---------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

bool quadrille::dropDoubleNot(MachineInstr &MI, const RuleContext &Ctx) {
  Register Once = Ctx.matchNot(MI), Result = MI.getOperand(0).getReg();
  Register Input = Once ? Ctx.matchNot(*Ctx.defOf(Once)) : Register();
  if (!Input || Ctx.ST.bankOf(Input) != Ctx.ST.bankOf(Result) ||
      (Ctx.ST.bankOf(Result) == Bank::VCC && !Ctx.mayBecomeCompare(Result)))
    return false;
  Ctx.B.buildCopy(Result, Input);
  MI.eraseFromParent();
  return true;
}

bool quadrille::invertScalarCompare(MachineInstr &MI, const RuleContext &Ctx) {
  Register Input = Ctx.matchNot(MI), Result = MI.getOperand(0).getReg();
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

bool quadrille::testFlagDirectly(MachineInstr &Branch, const RuleContext &Ctx) {
  Register Condition = Branch.getOperand(0).getReg();
  Register Flag = Ctx.matchNot(*Ctx.defOf(Condition));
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

  // A select on the flag leaves SCC alone, and so does what makes no code.
  auto MayOverwriteSCC = [&](const MachineInstr &Between) {
    if (const auto *Select = dyn_cast<GSelect>(&Between))
      return Select->getCondReg() != Flag;
    return !Between.isCopy() &&
           !is_contained({TargetOpcode::G_CONSTANT, TargetOpcode::G_FCONSTANT,
                          TargetOpcode::G_IMPLICIT_DEF, TargetOpcode::G_TRUNC},
                         Between.getOpcode());
  };
  static constexpr unsigned MaxDistance = 16;
  if (findClearDistance(*Compare, MI, MaxDistance, MayOverwriteSCC))
    return false;

  // A constant is rebuilt too, so that it is not kept in a register.
  auto Rebuild = [&](Register Reg) {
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
                   {Compare->getCond(), Rebuild(Compare->getLHSReg()),
                    Rebuild(Compare->getRHSReg())},
                   Compare->getFlags());
  Ctx.setOperand(MI, Index, Again);
  return true;
}
