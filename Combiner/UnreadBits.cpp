//===- UnreadBits.cpp - Leave out work on bits that nobody reads ----------===//

#include "Rules.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// The most instructions that one operand is taken past.
static constexpr unsigned SearchBudget = 4;

/// The bits of its operand \p Use that an instruction reads.
static APInt findReadBits(const MachineOperand &Use, const RuleContext &Ctx) {
  const MachineInstr &MI = *Use.getParent();
  unsigned Width = Ctx.MRI.getType(Use.getReg()).getSizeInBits();
  auto Low = [&](unsigned Count) {
    return APInt::getLowBitsSet(Width, std::min(Count, Width));
  };
  if (isCallTo(MI, Intrinsic::amdgcn_mul_u24) ||
      isCallTo(MI, Intrinsic::amdgcn_mul_i24) ||
      isCallTo(MI, Intrinsic::amdgcn_mulhi_u24) ||
      isCallTo(MI, Intrinsic::amdgcn_mulhi_i24))
    return Low(24);
  if (&Use != MI.explicit_uses().begin())
    return Low(Width);
  if (Ctx.ST.is(MI, Op::G_AMDGPU_CVT_F32_UBYTE0))
    return Low(8);

  switch (MI.getOpcode()) {
  case G_STORE:
    return Low(cast<GStore>(MI).getMMO().getMemoryType().getSizeInBits());
  case G_TRUNC:
    return Low(std::max(
        8U, Ctx.MRI.getType(MI.getOperand(0).getReg()).getScalarSizeInBits()));
  case G_SEXT_INREG:
    return Low(MI.getOperand(2).getImm());
  case G_AND:
    return Ctx.intConstant(input(MI, 1)).value_or(Low(Width));
  case G_SHL:
    return Low(Width - Ctx.smallConstant(MI, 2, Width).value_or(0));
  case G_LSHR:
  case G_ASHR:
    return ~Low(Ctx.smallConstant(MI, 2, Width).value_or(0));
  case G_UBFX:
  case G_SBFX:
    if (auto Offset = Ctx.smallConstant(MI, 2, Width),
        Size = Ctx.smallConstant(MI, 3, Width);
        Offset && Size && *Offset + *Size <= Width)
      return Low(*Size) << *Offset;
    [[fallthrough]];
  default:
    return Low(Width);
  }
}

/// An input of \p Def that agrees with its result in the bits that are \p Read.
static Register findEqualInput(const MachineInstr &Def, const APInt &Read,
                               const RuleContext &Ctx) {
  unsigned Width = Read.getBitWidth(), Needed = Read.getActiveBits();
  switch (Def.getOpcode()) {
  case G_AND:
    if (std::optional<APInt> Mask = Ctx.intConstant(input(Def, 1));
        Mask && Read.isSubsetOf(*Mask))
      return input(Def, 0);
    break;
  case G_OR:
  case G_XOR:
    for (unsigned Side : {0, 1})
      if (Ctx.Values.maskedValueIsZero(input(Def, Side), Read))
        return input(Def, 1 - Side);
    break;
  case G_SEXT_INREG:
    if (Needed <= Def.getOperand(2).getImm())
      return input(Def, 0);
    break;
  case G_UBFX:
  case G_SBFX:
    if (Ctx.smallConstant(Def, 2, 1) &&
        Ctx.smallConstant(Def, 3, Width) >= Needed)
      return input(Def, 0);
    break;
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT:
    if (const auto *Trunc =
            dyn_cast_if_present<GTrunc>(Ctx.openDefOf(input(Def, 0), Def));
        Trunc && Needed <= Ctx.MRI.getType(input(Def, 0)).getSizeInBits() &&
        Trunc->getParent() == Def.getParent() &&
        !Ctx.isScalar(Trunc->getSrcReg()) &&
        Ctx.MRI.getType(Trunc->getSrcReg()) == LLT::scalar(Width))
      return Trunc->getSrcReg();
    break;
  default:
    break;
  }
  return {};
}

bool quadrille::skipUnreadBits(MachineInstr &MI, const RuleContext &Ctx) {
  bool Changed = false;
  for (MachineOperand &Use : MI.explicit_uses()) {
    if (!Use.isReg() || !Ctx.isVGPR(Use.getReg()) ||
        (Ctx.MRI.getType(Use.getReg()) != S32 &&
         Ctx.MRI.getType(Use.getReg()) != S16))
      continue;
    APInt Read = findReadBits(Use, Ctx);
    Register Source = Use.getReg();
    for (unsigned Step = 0;
         Step != SearchBudget && !Read.isAllOnes() && !Read.isZero(); ++Step) {
      const MachineInstr *Def = Ctx.openDefOf(Source, MI);
      Register Equal = Def ? findEqualInput(*Def, Read, Ctx) : Register();
      if (!Equal)
        break;
      Source = Equal;
    }
    if (Source == Use.getReg())
      continue;
    // A flag such as nuw speaks of the other bits too.
    MI.clearFlags(MachineInstr::NoUWrap | MachineInstr::NoSWrap |
                  MachineInstr::IsExact);
    Ctx.setOperand(MI, Use.getOperandNo(), Ctx.inVGPR(Source));
    Changed = true;
  }
  return Changed;
}

// The selector drops such a mask only in the bank of the shift. A generic shift
// by too much has no value, so this selects the instruction too.
bool quadrille::dropMaskOfAmount(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned ReadBits = 5;
  Register Amount = input(MI, 1);
  if (!Ctx.makesVector(MI, S32) || Ctx.MRI.getType(Amount) != S32 ||
      !Ctx.isScalar(Amount))
    return false;
  const MachineInstr *And = Ctx.openDefOf(Amount, MI);
  if (!And || And->getOpcode() != G_AND)
    return false;
  std::optional<APInt> Mask = Ctx.intConstant(input(*And, 1));
  if (!Mask || Mask->countr_one() < ReadBits)
    return false;
  Op Opcode = MI.getOpcode() == G_SHL    ? Op::V_LSHLREV_B32_e64
              : MI.getOpcode() == G_LSHR ? Op::V_LSHRREV_B32_e64
                                         : Op::V_ASHRREV_I32_e64;
  Ctx.select(MI, Ctx.B.buildInstrNoInsert(Ctx.ST.opcode(Opcode))
                     .addDef(MI.getOperand(0).getReg())
                     .addUse(Ctx.copyForSelection(input(*And, 0)))
                     .addUse(Ctx.copyForSelection(input(MI, 0))));
  return true;
}

/// \p Size bits of \p Value from \p Offset on, in the shortest form.
static Register buildField(Register Value, unsigned Offset, unsigned Size,
                           const RuleContext &Ctx) {
  DstOp Dword = Ctx.vector(S32);
  Value = Ctx.inVGPR(Value);
  if (Ctx.Values.getKnownBits(Value).countMaxActiveBits() <= Offset + Size)
    return Offset ? Ctx.B.buildLShr(Dword, Value, Ctx.buildConstant(Offset))
                        .getReg(0)
                  : Value;
  if (!Offset)
    return Ctx.B
        .buildAnd(Dword, Value,
                  Ctx.buildConstant(maskTrailingOnes<uint32_t>(Size)))
        .getReg(0);
  Register From = Ctx.buildConstant(Offset);
  return Ctx.B.buildUbfx(Dword, Value, From, Ctx.buildConstant(Size)).getReg(0);
}

bool quadrille::takeFieldFromSource(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S32))
    return false;
  std::optional<unsigned> Offset = MI.getOpcode() == G_AND
                                       ? 0
                                       : Ctx.smallConstant(MI, 2, 32),
                          Size;
  if (MI.getOpcode() == G_AND) {
    if (std::optional<APInt> Mask = Ctx.intConstant(input(MI, 1));
        Mask && Mask->isMask())
      Size = Mask->getActiveBits();
  } else if (Offset) {
    Size = MI.getOpcode() == G_LSHR ? 32 - *Offset
                                    : Ctx.smallConstant(MI, 3, 33 - *Offset);
  }
  const MachineInstr *Shift = Ctx.openDefOf(input(MI, 0), MI);
  if (!Size || !*Size || *Size == 32 || !Shift || Ctx.isScalar(input(MI, 0)) ||
      !is_contained({G_SHL, G_LSHR, G_UBFX}, Shift->getOpcode()))
    return false;
  std::optional<unsigned> Amount = Ctx.smallConstant(*Shift, 2, 32);
  if (!Amount || (Shift->getOpcode() == G_UBFX &&
                  Ctx.smallConstant(*Shift, 3, 33 - *Amount) < *Offset + *Size))
    return false;
  int Start =
      Shift->getOpcode() == G_SHL ? *Offset - *Amount : *Offset + *Amount;
  if (Start < 0 || Start >= 32)
    return false;
  return Ctx.replace(MI,
                     buildField(input(*Shift, 0), Start,
                                std::min<unsigned>(*Size, 32 - Start), Ctx));
}

// A shift by whole bytes is left, which a sub-dword operand can do.
bool quadrille::maskFieldInPlace(MachineInstr &MI, const RuleContext &Ctx) {
  std::optional<unsigned> Up = Ctx.smallConstant(MI, 2, 32);
  if (!Ctx.makesVector(MI, S32) || !Up || !*Up)
    return false;
  const MachineInstr *Field = Ctx.openDefOf(input(MI, 0), MI);
  if (!Field || Ctx.isScalar(input(MI, 0)) ||
      !is_contained({G_LSHR, G_ASHR, G_UBFX}, Field->getOpcode()))
    return false;
  std::optional<unsigned> Down = Ctx.smallConstant(*Field, 2, 32);
  if (!Down || *Down < *Up)
    return false;
  std::optional<unsigned> Size = Field->getOpcode() == G_UBFX
                                     ? Ctx.smallConstant(*Field, 3, 33 - *Down)
                                     : 32 - *Down;
  unsigned Rest = *Down - *Up;
  if (!Size ||
      (Rest && (Rest % 8 || *Size + *Up > 8 || Field->getOpcode() == G_ASHR ||
                !Ctx.ST.has(Feature::SDWA) || !Ctx.soleDefOf(input(MI, 0)))))
    return false;
  Register Value = Ctx.inVGPR(input(*Field, 0));
  if (Rest)
    Value = Ctx.B.buildLShr(Ctx.vector(S32), Value, Ctx.buildConstant(Rest))
                .getReg(0);
  return Ctx.replace(
      MI, Ctx.B.buildAnd(
              Ctx.vector(S32), Value,
              Ctx.buildConstant(maskTrailingOnes<uint32_t>(*Size) << *Up)));
}

// Bank selection does 64-bit logic in halves, and then joins them.
bool quadrille::takeLowHalf(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.makesVector(MI, S32))
    return false;
  const auto *Merge =
      dyn_cast_if_present<GMerge>(Ctx.openDefOf(input(MI, 0), MI));
  return Merge && Ctx.MRI.getType(Merge->getSourceReg(0)) == S32 &&
         Ctx.replace(MI, Ctx.inVGPR(Merge->getSourceReg(0)));
}

bool quadrille::multiplyForOneHalf(MachineInstr &MI, const RuleContext &Ctx) {
  Register Product = MI.getOperand(0).getReg();
  std::optional<APInt> Addend = Ctx.intConstant(input(MI, 2));
  if (!Addend || !Addend->isZero() || !Ctx.isVGPR(Product) ||
      !Ctx.MRI.use_nodbg_empty(MI.getOperand(1).getReg()) ||
      !Ctx.MRI.hasOneNonDBGUse(Product))
    return false;
  auto *Halves = dyn_cast<GUnmerge>(&*Ctx.MRI.use_instr_nodbg_begin(Product));
  if (!Halves || Halves->getNumDefs() != 2 || !Ctx.isVGPR(Halves->getReg(0)))
    return false;
  bool ReadsLow = !Ctx.MRI.use_nodbg_empty(Halves->getReg(0));
  if (ReadsLow && !Ctx.MRI.use_nodbg_empty(Halves->getReg(1)))
    return false;
  unsigned Opcode = ReadsLow                                  ? G_MUL
                    : Ctx.ST.is(MI, Op::G_AMDGPU_MAD_U64_U32) ? G_UMULH
                                                              : G_SMULH;
  Register Half = Halves->getReg(!ReadsLow);
  Ctx.MRI.markUsesInDebugValueAsUndef(Halves->getReg(ReadsLow));
  Ctx.MRI.markUsesInDebugValueAsUndef(Product);
  Ctx.MRI.markUsesInDebugValueAsUndef(MI.getOperand(1).getReg());
  Halves->eraseFromParent();
  Ctx.B.buildInstr(Opcode, {Half}, {input(MI, 0), input(MI, 1)});
  MI.eraseFromParent();
  return true;
}
