//===- UsedBits.cpp - Which bits of each value are read -------------------===//

#include "UsedBits.h"
#include "ImageRules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// Whether \p MI may be given undefined inputs when nothing reads its results.
static bool mattersOnlyThroughResults(MachineInstr &MI) {
  if (std::optional<ImageInstr> Image = ImageInstr::match(MI))
    return isRemovableRead(*Image);
  return !MI.mayLoad() && MI.wouldBeTriviallyDead() &&
         all_of(MI.all_defs(), [](const MachineOperand &Def) {
           return Def.getReg().isVirtual();
         });
}

/// Whether each element of the result depends on the same element of the
/// inputs alone, and no input value is undefined behaviour.
static bool isElementwise(unsigned Opcode) {
  static constexpr unsigned Opcodes[] = {
      G_ADD,          G_SUB,     G_MUL,      G_AND,
      G_OR,           G_XOR,     G_SHL,      G_LSHR,
      G_ASHR,         G_SMIN,    G_SMAX,     G_UMIN,
      G_UMAX,         G_ABS,     G_ICMP,     G_FCMP,
      G_SELECT,       G_TRUNC,   G_ZEXT,     G_SEXT,
      G_ANYEXT,       G_FPEXT,   G_FPTRUNC,  G_FPTOSI,
      G_FPTOUI,       G_SITOFP,  G_UITOFP,   G_FADD,
      G_FSUB,         G_FMUL,    G_FDIV,     G_FMA,
      G_FMAD,         G_FNEG,    G_FABS,     G_FCOPYSIGN,
      G_FMINNUM,      G_FMAXNUM, G_FMINIMUM, G_FMAXIMUM,
      G_FFLOOR,       G_FCEIL,   G_FSQRT,    G_FPOW,
      G_FEXP2,        G_FLOG2,   G_FEXP,     G_FLOG,
      G_FSIN,         G_FCOS,    G_FRINT,    G_INTRINSIC_TRUNC,
      G_FCANONICALIZE};
  return is_contained(Opcodes, Opcode);
}

UsedBits::UsedBits(MachineFunction &MF)
    : MRI(MF.getRegInfo()), Used(MRI.getNumVirtRegs(), APInt::getZeroWidth()) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (!MI.isDebugInstr() && !mattersOnlyThroughResults(MI))
        markAllInputs(MI);
  while (!Work.empty()) {
    const MachineInstr *MI = Work.back();
    Work.pop_back();
    visit(*MI);
  }
}

unsigned UsedBits::sizeOf(Register Reg) const {
  // A register with only a class is read whole or not at all.
  LLT Ty = MRI.getType(Reg);
  return Ty.isValid() ? std::max<unsigned>(Ty.getSizeInBits(), 1) : 1;
}

APInt UsedBits::of(Register Reg) const {
  if (!Reg.isVirtual() || Reg.virtRegIndex() >= Used.size())
    return APInt::getAllOnes(sizeOf(Reg));
  const APInt &Bits = Used[Reg.virtRegIndex()];
  return Bits.getBitWidth() ? Bits : APInt::getZero(sizeOf(Reg));
}

void UsedBits::markUsed(Register Reg, const APInt &Bits) {
  if (!Reg.isVirtual() || Bits.isSubsetOf(of(Reg)))
    return;
  Used[Reg.virtRegIndex()] = of(Reg) | Bits;
  if (const MachineInstr *Def = MRI.getVRegDef(Reg))
    Work.push_back(Def);
}

void UsedBits::markAllInputs(const MachineInstr &MI) {
  for (const MachineOperand &Use : MI.all_uses())
    markUsed(Use.getReg(), APInt::getAllOnes(sizeOf(Use.getReg())));
}

void UsedBits::visit(const MachineInstr &MI) {
  if (const auto *Unmerge = dyn_cast<GUnmerge>(&MI)) {
    APInt Bits = APInt::getZero(sizeOf(Unmerge->getSourceReg()));
    for (auto [I, Part] : enumerate(MI.defs()))
      Bits.insertBits(of(Part.getReg()), I * sizeOf(Part.getReg()));
    markUsed(Unmerge->getSourceReg(), Bits);
    return;
  }
  bool HasTypes = all_of(MI.operands(), [&](const MachineOperand &MO) {
    return !MO.isReg() || MRI.getType(MO.getReg()).isValid();
  });
  if (HasTypes && MI.getNumExplicitDefs() == 1) {
    APInt Result = of(MI.getOperand(0).getReg());
    if (visitBitMove(MI, Result) || visitVectorOp(MI, Result))
      return;
  }
  markAllInputs(MI);
}

bool UsedBits::visitBitMove(const MachineInstr &MI, const APInt &Result) {
  auto Input = [&](unsigned I) { return MI.getOperand(I).getReg(); };
  Register Dst = Input(0);
  bool IsScalar = MRI.getType(Dst).isScalar();

  switch (MI.getOpcode()) {
  case COPY:
  case G_BITCAST:
  case G_FREEZE:
  case G_PHI:
    for (const MachineOperand &Use : MI.all_uses())
      markUsed(Use.getReg(), Result);
    return true;
  case G_SELECT:
    if (MRI.getType(Input(1)).isVector())
      return false;
    markUsed(Input(1), APInt::getAllOnes(sizeOf(Input(1))));
    markUsed(Input(2), Result);
    markUsed(Input(3), Result);
    return true;
  case G_BUILD_VECTOR:
  case G_CONCAT_VECTORS:
  case G_MERGE_VALUES:
    for (auto [I, Part] : enumerate(MI.uses())) {
      unsigned Size = sizeOf(Part.getReg());
      markUsed(Part.getReg(), Result.extractBits(Size, I * Size));
    }
    return true;
  case G_TRUNC:
  case G_ZEXT:
  case G_ANYEXT:
    if (IsScalar)
      markUsed(Input(1), Result.zextOrTrunc(sizeOf(Input(1))));
    return IsScalar;
  default:
    break;
  }

  // Shifts and masks take texels apart after a bitcast to an integer.
  Register Source;
  APInt Constant;
  auto IsShift = [&] { return Constant.ult(Result.getBitWidth()); };
  APInt Bits;
  if (mi_match(Dst, MRI, m_GLShr(m_Reg(Source), m_ICst(Constant))) && IsShift())
    Bits = Result.shl(Constant);
  else if (mi_match(Dst, MRI, m_GShl(m_Reg(Source), m_ICst(Constant))) &&
           IsShift())
    Bits = Result.lshr(Constant);
  else if (mi_match(Dst, MRI, m_GAnd(m_Reg(Source), m_ICst(Constant))))
    Bits = Result & Constant;
  else
    return false;
  // With these flags, the bits that drop out decide whether there is poison.
  if (MI.getFlags() &
      (MachineInstr::NoUWrap | MachineInstr::NoSWrap | MachineInstr::IsExact))
    return false;
  markUsed(Source, Bits);
  Register Other = Input(1) == Source ? Input(2) : Input(1);
  markUsed(Other, APInt::getAllOnes(sizeOf(Other)));
  return true;
}

bool UsedBits::visitVectorOp(const MachineInstr &MI, const APInt &Result) {
  LLT Ty = MRI.getType(MI.getOperand(0).getReg());
  unsigned Width = Ty.getScalarSizeInBits();
  auto OffsetOf = [&](Register Vector,
                      Register Index) -> std::optional<unsigned> {
    APInt Element;
    if (!mi_match(Index, MRI, m_ICst(Element)) ||
        Element.uge(MRI.getType(Vector).getNumElements()))
      return std::nullopt;
    markUsed(Index, APInt::getAllOnes(sizeOf(Index)));
    return Element.getZExtValue() * Width;
  };

  if (const auto *Extract = dyn_cast<GExtractVectorElement>(&MI)) {
    Register Vector = Extract->getVectorReg();
    std::optional<unsigned> Offset = OffsetOf(Vector, Extract->getIndexReg());
    if (Offset)
      markUsed(Vector, Result.zext(sizeOf(Vector)).shl(*Offset));
    return Offset.has_value();
  }
  if (const auto *Insert = dyn_cast<GInsertVectorElement>(&MI)) {
    Register Vector = Insert->getVectorReg();
    std::optional<unsigned> Offset = OffsetOf(Vector, Insert->getIndexReg());
    if (!Offset)
      return false;
    markUsed(Insert->getElementReg(), Result.extractBits(Width, *Offset));
    APInt Kept = Result;
    Kept.clearBits(*Offset, *Offset + Width);
    markUsed(Vector, Kept);
    return true;
  }
  if (const auto *Shuffle = dyn_cast<GShuffleVector>(&MI)) {
    unsigned Size = sizeOf(Shuffle->getSrc1Reg());
    APInt Both = APInt::getZero(2 * Size);
    for (auto [To, From] : enumerate(Shuffle->getMask()))
      if (From >= 0)
        Both |= Result.extractBits(Width, To * Width)
                    .zext(2 * Size)
                    .shl(From * Width);
    markUsed(Shuffle->getSrc1Reg(), Both.extractBits(Size, 0));
    markUsed(Shuffle->getSrc2Reg(), Both.extractBits(Size, Size));
    return true;
  }
  if (!Ty.isVector() || !isElementwise(MI.getOpcode()))
    return false;
  APInt Elements = APIntOps::ScaleBitMask(Result, Ty.getNumElements());
  for (const MachineOperand &Use : MI.all_uses())
    markUsed(Use.getReg(),
             APIntOps::ScaleBitMask(Elements, sizeOf(Use.getReg())));
  return true;
}
