//===- SelectRules.cpp - Selects that take over the work around them ------===//

#include "Rules.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// The result of \p MI, if its input on this \p Side were the constant \p K.
static std::optional<APInt> evaluate(const MachineInstr &MI, unsigned Side,
                                     Register K, const RuleContext &Ctx) {
  if (MI.getNumExplicitOperands() == 2) {
    // The three conversions to float agree on a byte.
    std::optional<APInt> Byte = Ctx.intConstant(K);
    if (!Byte || !Byte->isIntN(8))
      return std::nullopt;
    return APInt::floatToBits(static_cast<float>(Byte->getZExtValue()));
  }
  Register Inputs[] = {input(MI, 0), input(MI, 1)};
  Inputs[Side] = K;
  return ConstantFoldBinOp(MI.getOpcode(), Ctx.originOf(Inputs[0]),
                           Ctx.originOf(Inputs[1]), Ctx.MRI);
}

/// A literal for which a select has no room would take a move.
static bool fitInSelect(const APInt &First, const APInt &Second,
                        const Subtarget &ST) {
  return ST.has(Feature::VOP3Literal)
             ? isInlineConstant(First) || isInlineConstant(Second)
             : isInlineConstant(First) && isInlineConstant(Second);
}

/// A flag is itself a select of 1 and 0, once it has to leave SCC.
static bool selectAllOnes(MachineInstr &Extension, const RuleContext &Ctx) {
  auto [Result, Ty, Boolean, BooleanTy] = Extension.getFirst2RegLLTs();
  if (Ty != S32 || BooleanTy != S1 || Ctx.ST.bankOf(Result) != Bank::SGPR)
    return false;
  const auto *Trunc = dyn_cast<GTrunc>(Ctx.defOf(Boolean));
  if (!Trunc || !isa<GAnyCmp>(Ctx.defOf(Trunc->getSrcReg())))
    return false;
  auto All = Ctx.B.buildConstant(Ctx.scalar(S32), -1);
  auto None = Ctx.B.buildConstant(Ctx.scalar(S32), 0);
  Ctx.B.buildSelect(Result, Trunc->getSrcReg(), All, None);
  Extension.eraseFromParent();
  return true;
}

bool quadrille::foldIntoSelect(MachineInstr &MI, const RuleContext &Ctx) {
  if (MI.getOpcode() == G_SEXT)
    return selectAllOnes(MI, Ctx);
  if (!Ctx.makesVector(MI, S32))
    return false;
  for (unsigned Side : seq(MI.getNumExplicitOperands() - 1)) {
    const auto *Select =
        cast_if_present<GSelect>(Ctx.matchPart(input(MI, Side), G_SELECT, MI));
    if (!Select || !Ctx.makesVector(*Select, S32))
      continue;
    std::optional<APInt> IfTrue = evaluate(MI, Side, Select->getTrueReg(), Ctx),
                         IfFalse =
                             evaluate(MI, Side, Select->getFalseReg(), Ctx);
    if (!IfTrue || !IfFalse || !fitInSelect(*IfTrue, *IfFalse, Ctx.ST))
      continue;
    Register First = Ctx.buildConstant(IfTrue->getSExtValue()),
             Second = Ctx.buildConstant(IfFalse->getSExtValue());
    return Ctx.replace(MI,
                       Ctx.B.buildSelect(Ctx.vector(S32), Select->getCondReg(),
                                         First, Second));
  }
  return false;
}

// A step of a division has two selects, and an input of the second one comes
// between them and overwrites SCC.
bool quadrille::groupScalarSelects(MachineInstr &Compare,
                                   const RuleContext &Ctx) {
  static constexpr unsigned MaxDistance = 8;
  Register Flag = Compare.getOperand(0).getReg();
  if (Ctx.ST.bankOf(Flag) != Bank::SGPR)
    return false;

  SmallVector<MachineInstr *, 4> Group = {&Compare};
  unsigned Others = 0;
  bool IsScattered = false;
  for (MachineInstr &MI :
       instructionsWithoutDebug(std::next(Compare.getIterator()),
                                Compare.getParent()->instr_end())) {
    if (isa<GSelect>(MI) && input(MI, 0) == Flag) {
      Group.push_back(&MI);
      IsScattered = Others != 0;
    } else if (++Others > MaxDistance ||
               any_of(Group, [&](const MachineInstr *Member) {
                 return MI.readsVirtualRegister(Member->getOperand(0).getReg());
               })) {
      break;
    }
  }
  // repeat-scalar-compare serves a single select.
  if (!IsScattered || Group.size() < 3)
    return false;
  for (MachineInstr *Member : drop_end(Group)) {
    Ctx.MRI.markUsesInDebugValueAsUndef(Member->getOperand(0).getReg());
    Member->moveBefore(Group.back());
  }
  return true;
}
