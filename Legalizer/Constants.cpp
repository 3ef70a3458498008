//===- Constants.cpp - What a scalar operand is known to hold -------------===//

#include "Constants.h"
#include "quadrille/Target/Generic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace quadrille;

/// The most instructions that one search looks at before it gives up.
static constexpr unsigned SearchBudget = 64;

/// The scalar that was put into element \p Index of \p Vector, if any.
static Register findElement(Register Vector, uint64_t Index,
                            const MachineRegisterInfo &MRI) {
  for (unsigned Step = 0; Step != SearchBudget; ++Step) {
    const MachineInstr *Def = getDefIgnoringCopies(Vector, MRI);
    if (const auto *Build = dyn_cast<GBuildVector>(Def))
      return Index < Build->getNumSources() ? Build->getSourceReg(Index)
                                            : Register();
    const auto *Insert = dyn_cast<GInsertVectorElement>(Def);
    int64_t Inserted = 0;
    if (!Insert || !mi_match(Insert->getIndexReg(), MRI, m_ICst(Inserted)))
      break;
    if (uint64_t(Inserted) == Index)
      return Insert->getElementReg();
    Vector = Insert->getVectorReg();
  }
  return {};
}

/// One step of findOrigin().
static Register findSource(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  Register Source;
  int64_t Index = 0;
  if (mi_match(Reg, MRI, m_Copy(m_Reg(Source))))
    return MRI.getType(Source) == MRI.getType(Reg) ? Source : Register();
  if (const auto *Extract = dyn_cast<GExtractVectorElement>(Def))
    if (mi_match(Extract->getIndexReg(), MRI, m_ICst(Index)))
      return findElement(Extract->getVectorReg(), Index, MRI);
  if (const auto *Unmerge = dyn_cast<GUnmerge>(Def)) {
    Source = Unmerge->getSourceReg();
    if (MRI.getType(Source).getScalarType() == MRI.getType(Reg))
      return findElement(Source, MRI.getOneDef(Reg)->getOperandNo(), MRI);
  }
  return {};
}

Register quadrille::findOrigin(Register Reg, const MachineRegisterInfo &MRI) {
  for (unsigned Step = 0; Step != SearchBudget; ++Step) {
    Register Source = findSource(Reg, MRI);
    if (!Source)
      break;
    Reg = Source;
  }
  return Reg;
}

std::optional<APFloat>
quadrille::findFloatConstant(Register Reg, const MachineRegisterInfo &MRI) {
  Reg = findOrigin(Reg, MRI);
  if (Register Narrow; mi_match(Reg, MRI, m_GFPExt(m_Reg(Narrow))))
    Reg = findOrigin(Narrow, MRI);
  return matchFloatConstant(Reg, MRI);
}

/// Whether constants or value tracking show that \p Reg is zero.
static bool isKnownZero(Register Reg, NumberKind Kind, GISelValueTracking &VT) {
  const MachineRegisterInfo &MRI = VT.getMachineFunction().getRegInfo();
  std::optional<ValueAndVReg> Bits =
      getAnyConstantVRegValWithLookThrough(Reg, MRI);
  APInt MaybeSet = Bits ? Bits->Value : VT.getKnownBits(Reg).getMaxValue();
  if (Kind == NumberKind::Integer)
    return MaybeSet.isZero();
  return MaybeSet.isZero() || MaybeSet.isSignMask() ||
         VT.computeKnownFPClass(Reg).isKnownAlways(fcZero);
}

/// That a register is zero, read as this kind of number. Yet to be proved.
using Claim = std::pair<Register, NumberKind>;

/// The operands whose being zero makes the result of \p MI zero, or none.
static SmallVector<Claim, 2> reduceClaim(const MachineInstr &MI,
                                         NumberKind Kind) {
  auto Operand = [&](unsigned I, NumberKind As) {
    return Claim(MI.getOperand(I).getReg(), As);
  };
  switch (MI.getOpcode()) {
  case TargetOpcode::G_ZEXT:
  case TargetOpcode::G_SEXT:
  case TargetOpcode::G_TRUNC:
  case TargetOpcode::G_BITCAST:
  case TargetOpcode::G_SITOFP:
  case TargetOpcode::G_UITOFP:
    return {Operand(1, NumberKind::Integer)};
  case TargetOpcode::G_FPEXT:
  case TargetOpcode::G_FPTRUNC:
  case TargetOpcode::G_EXTRACT_VECTOR_ELT:
    return {Operand(1, Kind)};
  case TargetOpcode::G_FNEG:
  case TargetOpcode::G_FCOPYSIGN:
    if (Kind == NumberKind::Integer)
      return {};
    [[fallthrough]];
  case TargetOpcode::G_FABS:
  case TargetOpcode::G_FPTOSI:
  case TargetOpcode::G_FPTOUI:
    return {Operand(1, NumberKind::Float)};
  case TargetOpcode::G_SELECT:
    return {Operand(2, Kind), Operand(3, Kind)};
  case TargetOpcode::G_PHI:
  case TargetOpcode::G_BUILD_VECTOR: {
    SmallVector<Claim, 2> Inputs;
    for (const MachineOperand &Input : MI.all_uses())
      Inputs.emplace_back(Input.getReg(), Kind);
    return Inputs;
  }
  default:
    return {};
  }
}

bool quadrille::isProvablyZero(Register Reg, NumberKind Kind,
                               GISelValueTracking &VT) {
  const MachineRegisterInfo &MRI = VT.getMachineFunction().getRegInfo();
  SmallSetVector<Claim, 8> Claims;
  Claims.insert({Reg, Kind});
  for (unsigned I = 0; I != Claims.size(); ++I) {
    auto [Value, As] = Claims[I];
    Value = findOrigin(Value, MRI);
    if (isKnownZero(Value, As, VT))
      continue;
    SmallVector<Claim, 2> Inputs = reduceClaim(*MRI.getVRegDef(Value), As);
    if (Inputs.empty() || Claims.size() > SearchBudget)
      return false;
    Claims.insert_range(Inputs);
  }
  return true;
}
