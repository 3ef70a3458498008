//===- RuleContext.cpp - What the combiner's rules share ------------------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

static bool isPlainCopy(const MachineInstr &MI,
                        const MachineRegisterInfo &MRI) {
  return MI.isFullCopy() && !MI.getNumImplicitOperands() &&
         MI.getOperand(1).getReg().isVirtual() &&
         MRI.getType(MI.getOperand(0).getReg()) ==
             MRI.getType(MI.getOperand(1).getReg());
}

MachineInstr *RuleContext::defOf(Register Reg) const {
  MachineInstr *Def = MRI.getVRegDef(Reg);
  while (isPlainCopy(*Def, MRI))
    Def = MRI.getVRegDef(Def->getOperand(1).getReg());
  return Def;
}

MachineInstr *RuleContext::soleDefOf(Register Reg) const {
  while (MRI.hasOneNonDBGUse(Reg)) {
    MachineInstr *Def = MRI.getVRegDef(Reg);
    if (!isPlainCopy(*Def, MRI))
      return Def;
    Reg = Def->getOperand(1).getReg();
  }
  return nullptr;
}

Register RuleContext::originOf(Register Reg) const {
  for (const MachineInstr *Def = MRI.getVRegDef(Reg); isPlainCopy(*Def, MRI);
       Def = MRI.getVRegDef(Reg))
    Reg = Def->getOperand(1).getReg();
  return Reg;
}

MachineInstr *RuleContext::openDefOf(Register Reg,
                                     const MachineInstr &Reader) const {
  MachineInstr *Def = defOf(Reg);
  if (!Def->isPreISelOpcode() || Def->isPHI())
    return nullptr;
  bool IsOpen =
      Def->getParent() == Reader.getParent() ||
      none_of(Def->all_uses(), [&](const MachineOperand &Input) {
        return !Input.getReg().isVirtual() ||
               (isScalar(Input.getReg()) && !intConstant(Input.getReg()) &&
                !defOf(Input.getReg())->getParent()->isEntryBlock());
      });
  return IsOpen ? Def : nullptr;
}

MachineInstr *RuleContext::matchPart(Register Reg, unsigned Opcode,
                                     const MachineInstr &Reader) const {
  MachineInstr *Def = soleDefOf(Reg);
  return Def && Def->getOpcode() == Opcode &&
                 Def->getParent() == Reader.getParent() &&
                 ST.bankOf(Def->getOperand(0).getReg()) == ST.bankOf(Reg)
             ? Def
             : nullptr;
}

std::optional<unsigned> RuleContext::smallConstant(const MachineInstr &MI,
                                                   unsigned Index,
                                                   unsigned Limit) const {
  std::optional<APInt> K = intConstant(MI.getOperand(Index).getReg());
  if (!K || K->uge(Limit))
    return std::nullopt;
  return K->getZExtValue();
}

Register RuleContext::buildConstant(int64_t Value, LLT Ty) const {
  APInt Bits = APInt(64, Value, /*isSigned=*/true).trunc(Ty.getSizeInBits());
  return inVGPR(B.buildConstant(scalar(Ty), Bits).getReg(0));
}

bool RuleContext::replace(MachineInstr &Old, Register Value) const {
  Register Result = Old.getOperand(0).getReg();
  if (canReplaceReg(Result, Value, MRI)) {
    CombinerHelper(Observer, B, /*IsPreLegalize=*/false)
        .replaceSingleDefInstWithReg(Old, Value);
  } else {
    B.buildCopy(Result, Value);
    Old.eraseFromParent();
  }
  return true;
}

std::optional<APInt> RuleContext::intConstant(Register Reg) const {
  if (std::optional<ValueAndVReg> Bits =
          getAnyConstantVRegValWithLookThrough(Reg, MRI))
    return Bits->Value;
  return std::nullopt;
}

Register RuleContext::matchNot(const MachineInstr &MI) const {
  if (MI.getOpcode() != TargetOpcode::G_XOR)
    return {};
  for (unsigned Side : {2, 1})
    if (std::optional<APInt> K = intConstant(MI.getOperand(Side).getReg());
        K && K->isOne())
      return MI.getOperand(3 - Side).getReg();
  return {};
}

Register RuleContext::inVGPR(Register Reg) const {
  if (isVGPR(Reg))
    return Reg;
  return B.buildCopy({&ST.bank(Bank::VGPR), MRI.getType(Reg)}, Reg).getReg(0);
}

// The constant starts in an SGPR, which the reader can take directly if its
// encoding has no room for a literal.
Register RuleContext::buildFloatConstant(const APFloat &Value, LLT Ty) const {
  return inVGPR(B.buildFConstant({&ST.bank(Bank::SGPR), Ty}, Value).getReg(0));
}

void RuleContext::setOperand(MachineInstr &MI, unsigned Index,
                             Register Reg) const {
  CombinerHelper(Observer, B, /*IsPreLegalize=*/false)
      .replaceRegOpWith(MRI, MI.getOperand(Index), Reg);
}

Register RuleContext::copyForSelection(Register Reg) const {
  return B.buildCopy({&ST.bank(Bank::VGPR), MRI.getType(Reg)}, Reg).getReg(0);
}

void RuleContext::select(MachineInstr &Old, MachineInstrBuilder New) const {
  // Generic instructions outside strict floating point never trap.
  if (New->getDesc().mayRaiseFPException())
    New.setMIFlag(MachineInstr::NoFPExcept);
  B.insertInstr(New);
  Old.eraseFromParent();
  constrainSelectedInstRegOperands(*New, ST.TII, ST.TRI, ST.RBI);
}

std::optional<unsigned> quadrille::findClearDistance(
    const MachineInstr &Earlier, const MachineInstr &Later, unsigned Limit,
    function_ref<bool(const MachineInstr &)> IsObstacle) {
  unsigned Distance = 0;
  for (const MachineInstr &MI :
       instructionsWithoutDebug(std::next(Later.getReverseIterator()),
                                Later.getParent()->instr_rend())) {
    if (&MI == &Earlier)
      return Distance;
    if (IsObstacle(MI) || ++Distance > Limit)
      break;
  }
  return std::nullopt;
}

bool quadrille::isInlineConstant(const APFloat &K) {
  static constexpr double Magnitudes[] = {0.5, 1.0, 2.0, 4.0};
  static constexpr uint32_t InverseTwoPi = 0x3E22F983;
  return K.isPosZero() || K.bitcastToAPInt() == InverseTwoPi ||
         any_of(Magnitudes,
                [&](double Inline) { return abs(K).isExactlyValue(Inline); });
}

bool quadrille::isInlineConstant(const APInt &Dword) {
  return (Dword.sge(-16) && Dword.sle(64)) ||
         isInlineConstant(APFloat(APFloat::IEEEsingle(), Dword));
}
