//===- MinMaxRules.cpp - Clamps, medians, and min and max of three --------===//

#include "Rules.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static bool isNumberAt(Register X, const MachineInstr &User,
                       const RuleContext &Ctx) {
  return User.getFlag(MachineInstr::FmNoNans) || isNeverNaN(X, Ctx.MRI);
}

/// LLVM 22 does not know that rounding quiets a NaN.
static bool isRounded(Register X, const RuleContext &Ctx) {
  return is_contained(
      {G_FCEIL, G_FFLOOR, G_INTRINSIC_ROUNDEVEN, G_INTRINSIC_TRUNC},
      Ctx.defOf(X)->getOpcode());
}

/// Whether a min or max that \p User takes of \p X ignores it if it is a NaN.
static bool ignoresNaN(Register X, const MachineInstr &User,
                       const RuleContext &Ctx) {
  return !Ctx.ST.usesIEEEMode() || User.getFlag(MachineInstr::FmNoNans) ||
         isRounded(X, Ctx) || isNeverSignallingNaN(X, Ctx.MRI);
}

/// Whether the clamp modifier does to \p X what a max with zero does.
static bool clampsLikeMax(Register X, const MachineInstr &User,
                          const RuleContext &Ctx) {
  return isNumberAt(X, User, Ctx) ||
         (Ctx.ST.clampsNaNToZero() && ignoresNaN(X, User, Ctx));
}

/// The input of \p MI that is not a constant, and the one that is.
static std::optional<std::pair<Register, APFloat>>
splitOffConstant(const MachineInstr &MI, const RuleContext &Ctx) {
  for (unsigned I : {1, 0})
    if (std::optional<APFloat> K = Ctx.floatConstant(input(MI, I));
        K && !K->isNaN())
      return std::pair(input(MI, 1 - I), *K);
  return std::nullopt;
}

/// Whether \p Max could be selected with one register on both sides, and a
/// source modifier on just one.
static bool mayHaveOneModifiedSide(const MachineInstr &Max,
                                   const RuleContext &Ctx) {
  return !splitOffConstant(Max, Ctx) &&
         any_of(Max.explicit_uses(), [&](const MachineOperand &Side) {
           const MachineInstr &Def =
               *getDefIgnoringCopies(Side.getReg(), Ctx.MRI);
           if (Def.getOpcode() != G_FSUB)
             return Def.getOpcode() == G_FNEG || Def.getOpcode() == G_FABS;
           std::optional<APFloat> K = Ctx.floatConstant(input(Def, 0));
           return K && K->isZero();
         });
}

/// Whether si-fold-operands is right to move a clamp of \p X into what computes
/// it.
///
/// STOCK-FAULT(clamp-fold): That pass does not check that the two have the same
/// type, and it takes any clamped max of one register for a plain clamp, even
/// max(x, -x).
static bool isSafeToClamp(Register X, const RuleContext &Ctx) {
  const MachineInstr *Def = Ctx.defOf(X);
  if (Def->getOpcode() == G_FCANONICALIZE)
    Def = Ctx.defOf(input(*Def, 0));
  if (isFloatMax(*Def))
    return !mayHaveOneModifiedSide(*Def, Ctx);
  if (const auto *Call = dyn_cast<GIntrinsic>(Def))
    return is_contained(
        {Intrinsic::amdgcn_cos, Intrinsic::amdgcn_exp2,
         Intrinsic::amdgcn_fma_legacy, Intrinsic::amdgcn_fmul_legacy,
         Intrinsic::amdgcn_fract, Intrinsic::amdgcn_interp_inreg_p2,
         Intrinsic::amdgcn_log, Intrinsic::amdgcn_rcp, Intrinsic::amdgcn_rsq,
         Intrinsic::amdgcn_sin, Intrinsic::amdgcn_sqrt},
        Call->getIntrinsicID());
  return isFloatMin(*Def) ||
         is_contained({G_FADD, G_FCEIL, G_FEXP2, G_FFLOOR, G_FLDEXP, G_FLOG2,
                       G_FMA, G_FMAD, G_FMUL, G_FPEXT, G_FPTRUNC, G_FSQRT,
                       G_FSUB, G_INTRINSIC_ROUNDEVEN, G_INTRINSIC_TRUNC,
                       G_SITOFP, G_UITOFP},
                      Def->getOpcode()) ||
         is_contained({Op::G_AMDGPU_CLAMP, Op::G_AMDGPU_FMED3,
                       Op::V_MAX3_F32_e64, Op::V_MIN3_F32_e64},
                      Ctx.ST.identify(*Def));
}

static void replaceWith(MachineInstr &MI, Op Opcode, ArrayRef<SrcOp> Inputs,
                        uint32_t Flags, const RuleContext &Ctx) {
  Ctx.B.buildInstr(Ctx.ST.opcode(Opcode), {MI.getOperand(0)}, Inputs, Flags);
  MI.eraseFromParent();
}

bool quadrille::foldMed3ToClamp(MachineInstr &MI, const RuleContext &Ctx) {
  Register X;
  bool HasZero = false, HasOne = false;
  for (unsigned I : seq(3U)) {
    std::optional<APFloat> K = Ctx.floatConstant(input(MI, I));
    if (K && K->isPosZero())
      HasZero = true;
    else if (K && K->isExactlyValue(1.0))
      HasOne = true;
    else
      X = input(MI, I);
  }
  // With a NaN among its inputs, v_med3 gives the least of the others.
  if (!X || !HasZero || !HasOne || !clampsLikeMax(X, MI, Ctx) ||
      !isSafeToClamp(X, Ctx))
    return false;
  replaceWith(MI, Op::G_AMDGPU_CLAMP, {Ctx.inVGPR(X)}, MI.getFlags(), Ctx);
  return true;
}

bool quadrille::foldMinMaxToClamp(MachineInstr &Outer, const RuleContext &Ctx) {
  LLT Ty = Ctx.MRI.getType(Outer.getOperand(0).getReg());
  if (!Ctx.isVGPR(Outer.getOperand(0).getReg()) || !Ty.isScalar())
    return false;
  auto OuterParts = splitOffConstant(Outer, Ctx);
  const MachineInstr *Inner =
      OuterParts ? Ctx.soleDefOf(OuterParts->first) : nullptr;
  if (!Inner || !(isFloatMin(Outer) ? isFloatMax(*Inner) : isFloatMin(*Inner)))
    return false;
  auto InnerParts = splitOffConstant(*Inner, Ctx);
  if (!InnerParts)
    return false;

  auto [X, Low] = *InnerParts;
  APFloat High = OuterParts->second;
  if (isFloatMax(Outer))
    std::swap(Low, High);
  // For a NaN the pair gives its inner constant, and a median the lower one.
  // The two agree only if the max is inside.
  if (High < Low || (Low.isZero() && High.isZero()) ||
      !(isFloatMin(Outer) ? ignoresNaN(X, *Inner, Ctx)
                          : isNumberAt(X, *Inner, Ctx)))
    return false;

  // A median takes -0 for equal to +0, and then gives the bound.
  if (High.isPosZero() &&
      !(isFloatMin(Outer) ? Outer : *Inner).getFlag(MachineInstr::FmNsz))
    return false;

  // The flags of the outer one say nothing of X.
  uint32_t Flags = Outer.getFlags() & Inner->getFlags();
  if (Low.isPosZero() && High.isExactlyValue(1.0) &&
      clampsLikeMax(X, *Inner, Ctx) && isSafeToClamp(X, Ctx)) {
    replaceWith(Outer, Op::G_AMDGPU_CLAMP, {Ctx.inVGPR(X)}, Flags, Ctx);
    return true;
  }
  unsigned Literals = !isInlineConstant(Low) + !isInlineConstant(High);
  bool HasMedian =
      Ty == S32 || (Ty == S16 && Ctx.ST.has(Feature::GFX9Insts) && !Literals);
  // One constant can come from an SGPR.
  if (!HasMedian || Literals > 1U + Ctx.ST.has(Feature::VOP3Literal))
    return false;
  replaceWith(Outer, Op::G_AMDGPU_FMED3,
              {Ctx.inVGPR(X), Ctx.buildFloatConstant(Low, Ty),
               Ctx.buildFloatConstant(High, Ty)},
              Flags, Ctx);
  return true;
}

/// The other input of \p MI, if that is a max with +0.
static Register matchMaxWithZero(const MachineInstr &MI,
                                 const RuleContext &Ctx) {
  auto Parts = isFloatMax(MI) ? splitOffConstant(MI, Ctx) : std::nullopt;
  return Parts && Parts->second.isPosZero() ? Parts->first : Register();
}

bool quadrille::dropMaxAroundClamp(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.ST.clampsNaNToZero())
    return false;
  if (Ctx.ST.is(MI, Op::G_AMDGPU_CLAMP)) {
    const MachineInstr &Max = *Ctx.defOf(input(MI, 0));
    Register X = matchMaxWithZero(Max, Ctx);
    if (!X || !ignoresNaN(X, Max, Ctx) || !isSafeToClamp(X, Ctx))
      return false;
    MI.setFlags(MI.getFlags() & Max.getFlags());
    Ctx.setOperand(MI, 1, Ctx.inVGPR(X));
    return true;
  }
  Register X = matchMaxWithZero(MI, Ctx);
  if (!X || !Ctx.ST.is(*Ctx.defOf(X), Op::G_AMDGPU_CLAMP))
    return false;
  Ctx.B.buildCopy(MI.getOperand(0), X);
  MI.eraseFromParent();
  return true;
}

/// Takes negations and absolute values off \p Reg, and returns them as the
/// source modifiers of a VOP3 instruction.
static unsigned takeModifiers(Register &Reg, const RuleContext &Ctx) {
  static constexpr std::pair<unsigned, unsigned> OutermostFirst[] = {
      {G_FNEG, 1}, {G_FABS, 2}};
  unsigned Modifiers = 0;
  for (auto [Opcode, Bit] : OutermostFirst)
    if (const MachineInstr *Def = Ctx.defOf(Reg); Def->getOpcode() == Opcode) {
      Modifiers |= Bit;
      Reg = input(*Def, 0);
    }
  return Modifiers;
}

// No generic opcode exists for these, so the rule selects them itself.
bool quadrille::formMin3OrMax3(MachineInstr &Outer, const RuleContext &Ctx) {
  static constexpr std::pair<unsigned, Op> Integers[] = {
      {G_SMIN, Op::V_MIN3_I32_e64},
      {G_SMAX, Op::V_MAX3_I32_e64},
      {G_UMIN, Op::V_MIN3_U32_e64},
      {G_UMAX, Op::V_MAX3_U32_e64}};
  Register Result = Outer.getOperand(0).getReg();
  if (Ctx.MRI.getType(Result) != S32 || !Ctx.isVGPR(Result))
    return false;

  for (unsigned Side : {0, 1}) {
    const MachineInstr *Inner = Ctx.soleDefOf(input(Outer, Side));
    // From another block, two values would be live on the way in place of one.
    if (!Inner || Inner->getOpcode() != Outer.getOpcode() ||
        Inner->getParent() != Outer.getParent() ||
        !Ctx.isVGPR(Inner->getOperand(0).getReg()))
      continue;

    bool IsFloat = isFloatMin(Outer) || isFloatMax(Outer);
    Op Opcode = isFloatMin(Outer) ? Op::V_MIN3_F32_e64 : Op::V_MAX3_F32_e64;
    for (auto [Generic, Selected] : Integers)
      if (Generic == Outer.getOpcode())
        Opcode = Selected;

    MachineInstrBuilder Three =
        Ctx.B.buildInstrNoInsert(Ctx.ST.opcode(Opcode)).addDef(Result);
    for (Register Input :
         {input(*Inner, 0), input(*Inner, 1), input(Outer, 1 - Side)}) {
      if (IsFloat)
        Three.addImm(takeModifiers(Input, Ctx));
      Three.addUse(Ctx.copyForSelection(Input));
    }
    if (IsFloat)
      Three.addImm(/*Clamp=*/0).addImm(/*OutputModifier=*/0);
    Ctx.select(Outer, Three);
    return true;
  }
  return false;
}
