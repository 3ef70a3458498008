//===- IntegerRules.cpp - Integer arithmetic in fewer instructions --------===//

#include "Rules.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

// (v + s1) + s2 becomes v + (s1 + s2), and the scalar unit does the second sum.
bool quadrille::combineScalarsFirst(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S32))
    return false;
  for (unsigned Side : {0, 1}) {
    const MachineInstr *Inner =
        Ctx.matchPart(input(MI, Side), MI.getOpcode(), MI);
    Register Last = input(MI, 1 - Side);
    if (!Inner || !Ctx.isScalar(Last))
      continue;
    for (unsigned InnerSide : {0, 1}) {
      Register First = input(*Inner, InnerSide);
      // A constant addend is best outermost, where an access can absorb it.
      if (!Ctx.isScalar(First) ||
          (MI.getOpcode() == G_ADD && Ctx.intConstant(Last)))
        continue;
      auto Both = Ctx.B.buildInstr(MI.getOpcode(), {Ctx.scalar(S32)},
                                   {Ctx.originOf(First), Ctx.originOf(Last)});
      return Ctx.replace(MI, Ctx.B.buildInstr(MI.getOpcode(), {Ctx.vector(S32)},
                                              {input(*Inner, 1 - InnerSide),
                                               Ctx.inVGPR(Both.getReg(0))}));
    }
  }
  return false;
}

static bool isConstant(Register Reg, int64_t Value, const RuleContext &Ctx) {
  std::optional<APInt> K = Ctx.intConstant(Reg);
  return K && K->getSExtValue() == Value;
}

/// Replaces \p MI with \p Value plus or minus the bit of \p Mask.
static bool stepByMask(MachineInstr &MI, Register Value, Register Mask,
                       bool IsUp, const RuleContext &Ctx) {
  if (Ctx.ST.bankOf(Mask) != Bank::VCC)
    return false;
  Ctx.B.buildInstr(IsUp ? G_UADDE : G_USUBE,
                   {MI.getOperand(0), DstOp(&Ctx.ST.bank(Bank::VCC), S1)},
                   {Value, Ctx.buildConstant(0), Mask});
  MI.eraseFromParent();
  return true;
}

bool quadrille::addMaskAsCarry(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S32))
    return false;
  if (const auto *Select = dyn_cast<GSelect>(&MI)) {
    const MachineInstr *Add = Ctx.matchPart(Select->getTrueReg(), G_ADD, MI);
    for (int Step : {1, -1})
      if (Add && input(*Add, 0) == Select->getFalseReg() &&
          isConstant(input(*Add, 1), Step, Ctx))
        return stepByMask(MI, Select->getFalseReg(), Select->getCondReg(),
                          Step > 0, Ctx);
    return false;
  }
  bool IsAdd = MI.getOpcode() == G_ADD;
  for (unsigned Side = !IsAdd; Side != 2; ++Side)
    if (const auto *Select = cast_if_present<GSelect>(
            Ctx.matchPart(input(MI, Side), G_SELECT, MI));
        Select && isConstant(Select->getFalseReg(), 0, Ctx))
      for (int Step : {1, -1})
        if (isConstant(Select->getTrueReg(), Step, Ctx))
          return stepByMask(MI, input(MI, 1 - Side), Select->getCondReg(),
                            (Step > 0) == IsAdd, Ctx);
  return false;
}

// The parts of a wide product are summed so. A carry that is used at once need
// not leave SCC.
bool quadrille::addScalarCarry(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned MaxDistance = 8;
  if (Ctx.ST.bankOf(MI.getOperand(0).getReg()) != Bank::SGPR ||
      Ctx.MRI.getType(MI.getOperand(0).getReg()) != S32)
    return false;
  for (unsigned Side : {1, 0}) {
    MachineInstr *Sum = Ctx.matchPart(input(MI, Side), G_UADDO, MI);
    Register Carry = Ctx.originOf(input(MI, Side)),
             Other = Ctx.originOf(input(MI, 1 - Side));
    const MachineInstr *OtherDef = Ctx.MRI.getVRegDef(Other);
    if (!Sum || Carry != Sum->getOperand(1).getReg() ||
        Ctx.ST.bankOf(Other) != Bank::SGPR ||
        !findClearDistance(
            *Sum, MI, MaxDistance,
            [&](const MachineInstr &Between) { return &Between == OtherDef; }))
      continue;
    Ctx.B.setInsertPt(*MI.getParent(), std::next(Sum->getIterator()));
    auto Total =
        Ctx.B.buildUAdde(Ctx.scalar(S32), Ctx.scalar(S32), Other,
                         Ctx.B.buildConstant(Ctx.scalar(S32), 0), Carry);
    return Ctx.replace(MI, Total);
  }
  return false;
}

// The IR optimizer makes the outer one unsigned, which LLVM's rule then misses.
bool quadrille::formIntegerMedian(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S32))
    return false;
  const MachineInstr *Max = Ctx.matchPart(input(MI, 0), G_SMAX, MI);
  std::optional<APInt> High = Ctx.intConstant(input(MI, 1)),
                       Low =
                           Max ? Ctx.intConstant(input(*Max, 1)) : std::nullopt;
  return Low && High && Low->isNonNegative() && Low->sle(*High) &&
         Ctx.replace(MI,
                     Ctx.B.buildInstr(
                         Ctx.ST.opcode(Op::G_AMDGPU_SMED3), {Ctx.vector(S32)},
                         {input(*Max, 0), input(*Max, 1), input(MI, 1)}));
}

// A vector is copied to VGPRs whole, so its constants would be made twice.
bool quadrille::buildInVGPRs(MachineInstr &Copy, const RuleContext &Ctx) {
  auto [To, ToTy, From, FromTy] = Copy.getFirst2RegLLTs();
  if (!ToTy.isVector() || ToTy != FromTy || ToTy.getScalarSizeInBits() != 32 ||
      Copy.getNumImplicitOperands() || !Ctx.isVGPR(To) ||
      Ctx.ST.bankOf(From) != Bank::SGPR)
    return false;
  const auto *Vector = dyn_cast<GBuildVector>(Ctx.MRI.getVRegDef(From));
  if (!Vector || none_of(Vector->uses(), [&](const MachineOperand &Element) {
        return Ctx.intConstant(Element.getReg());
      }))
    return false;
  SmallVector<Register> Elements;
  for (const MachineOperand &Element : Vector->uses()) {
    Register Reg = Element.getReg();
    Elements.push_back(
        isa<GImplicitDef>(Ctx.defOf(Reg))
            ? Ctx.B.buildUndef(Ctx.vector(ToTy.getElementType())).getReg(0)
            : Ctx.inVGPR(Reg));
  }
  Ctx.B.buildBuildVector(To, Elements);
  Copy.eraseFromParent();
  return true;
}
