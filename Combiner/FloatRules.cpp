//===- FloatRules.cpp - Rules on floating-point arithmetic ----------------===//

#include "Rules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static constexpr LLT S32 = LLT::scalar(32);

// A source modifier needs the 64-bit encoding, and a negative constant does
// not.
bool quadrille::negateConstantFactor(MachineInstr &MI, const RuleContext &Ctx) {
  if (!Ctx.isVGPR(MI.getOperand(0).getReg()))
    return false;
  for (unsigned Side : {1, 2}) {
    const MachineInstr *Negation = Ctx.defOf(MI.getOperand(Side).getReg());
    if (Negation->getOpcode() != TargetOpcode::G_FNEG)
      continue;
    Register Factor = MI.getOperand(3 - Side).getReg();
    std::optional<APFloat> K = Ctx.floatConstant(Factor);
    if (!K || (isInlineConstant(*K) && !isInlineConstant(-*K)))
      continue;
    Ctx.setOperand(MI, Side, Ctx.inVGPR(Negation->getOperand(1).getReg()));
    Ctx.setOperand(MI, 3 - Side,
                   Ctx.buildFloatConstant(-*K, Ctx.MRI.getType(Factor)));
    return true;
  }
  return false;
}

// The selector would move the constant to a register for an instruction that
// accumulates into it, and then move it again for the next one.
bool quadrille::useLiteralAddend(MachineInstr &MI, const RuleContext &Ctx) {
  Register Result = MI.getOperand(0).getReg();
  bool IsFused = MI.getOpcode() == G_FMA;
  std::optional<APFloat> Addend = Ctx.floatConstant(MI.getOperand(3).getReg());
  if (Ctx.MRI.getType(Result) != S32 || !Ctx.isVGPR(Result) || !Addend ||
      !Addend->isNormal() || isInlineConstant(*Addend) ||
      IsFused != Ctx.ST.has(Feature::GFX10Insts))
    return false;

  // This encoding has no modifiers, and its second factor is a VGPR.
  Register Factors[] = {MI.getOperand(1).getReg(), MI.getOperand(2).getReg()};
  auto IsVector = [&](Register Reg) {
    return Ctx.isVGPR(Ctx.defOf(Reg)->getOperand(0).getReg());
  };
  auto HasModifier = [&](Register Reg) {
    return is_contained({G_FNEG, G_FABS, G_FPEXT}, Ctx.defOf(Reg)->getOpcode());
  };
  if (!IsVector(Factors[1]))
    std::swap(Factors[0], Factors[1]);
  if (!IsVector(Factors[1]) || any_of(Factors, HasModifier) ||
      any_of(Ctx.MRI.use_nodbg_instructions(Result),
             [&](const MachineInstr &Reader) {
               // Each of these may become a modifier of the result.
               return Ctx.ST.is(Reader, Op::G_AMDGPU_CLAMP) ||
                      Ctx.ST.is(Reader, Op::G_AMDGPU_FMED3) ||
                      Reader.getOpcode() == G_FPTRUNC;
             }))
    return false;

  Ctx.select(MI, Ctx.B
                     .buildInstrNoInsert(Ctx.ST.opcode(
                         IsFused ? Op::V_FMAAK_F32 : Op::V_MADAK_F32))
                     .addDef(Result)
                     .addUse(Ctx.copyForSelection(Factors[0]))
                     .addUse(Ctx.copyForSelection(Factors[1]))
                     .addImm(Addend->bitcastToAPInt().getSExtValue()));
  return true;
}

namespace {
/// What the sign of a zero input means to an instruction.
enum class ZeroSign { Matters, Ignored, PassedOn };
} // namespace

static ZeroSign classifyReader(const MachineInstr &MI, const RuleContext &Ctx) {
  auto IsNonZero = [&](unsigned Index) {
    std::optional<APFloat> K = Ctx.floatConstant(MI.getOperand(Index).getReg());
    return K && K->isNormal();
  };
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    switch (Call->getIntrinsicID()) {
    case Intrinsic::amdgcn_cos:
    case Intrinsic::amdgcn_exp2:
    case Intrinsic::amdgcn_fract:
    case Intrinsic::amdgcn_log:
      return ZeroSign::Ignored;
    case Intrinsic::amdgcn_sin:
      return ZeroSign::PassedOn;
    default:
      return ZeroSign::Matters;
    }
  switch (MI.getOpcode()) {
  case G_FABS:
  case G_FCMP:
  case G_FPTOSI:
  case G_FPTOUI:
    return ZeroSign::Ignored;
  case G_FADD:
  case G_FSUB:
    return IsNonZero(1) || IsNonZero(2) ? ZeroSign::Ignored
                                        : ZeroSign::PassedOn;
  case G_FMA:
  case G_FMAD:
    return IsNonZero(3) ? ZeroSign::Ignored : ZeroSign::PassedOn;
  case G_FMUL:
    return MI.getOperand(1).getReg() == MI.getOperand(2).getReg()
               ? ZeroSign::Ignored
               : ZeroSign::PassedOn;
  case G_FCEIL:
  case G_FFLOOR:
  case G_FMAXNUM:
  case G_FMINNUM:
  case G_FNEG:
  case G_PHI:
  case G_SELECT:
    return ZeroSign::PassedOn;
  default:
    if (Ctx.ST.is(MI, Op::V_FMAAK_F32) || Ctx.ST.is(MI, Op::V_MADAK_F32))
      return ZeroSign::Ignored;
    return MI.isCopy() || Ctx.ST.is(MI, Op::G_AMDGPU_CLAMP) ? ZeroSign::PassedOn
                                                            : ZeroSign::Matters;
  }
}

// The output modifier of the producer can halve, double or quadruple, but turns
// -0 into +0. So the target uses it only for a multiply that is marked nsz.
bool quadrille::allowOutputModifier(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned SearchBudget = 32;
  if (MI.getFlag(MachineInstr::FmNsz) ||
      none_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
        std::optional<APFloat> K = Ctx.floatConstant(MO.getReg());
        return K && (K->isExactlyValue(0.5) || K->isExactlyValue(2.0) ||
                     K->isExactlyValue(4.0));
      }))
    return false;

  SmallSetVector<Register, 8> Carriers;
  Carriers.insert(MI.getOperand(0).getReg());
  for (unsigned I = 0, Looked = 0; I != Carriers.size(); ++I)
    for (const MachineInstr &Reader :
         Ctx.MRI.use_nodbg_instructions(Carriers[I])) {
      ZeroSign Meaning = classifyReader(Reader, Ctx);
      if (Meaning == ZeroSign::Matters || ++Looked > SearchBudget)
        return false;
      if (Meaning == ZeroSign::PassedOn &&
          Reader.getOperand(0).getReg().isPhysical())
        return false;
      if (Meaning == ZeroSign::PassedOn)
        Carriers.insert(Reader.getOperand(0).getReg());
    }
  Ctx.Observer.changingInstr(MI);
  MI.setFlag(MachineInstr::FmNsz);
  Ctx.Observer.changedInstr(MI);
  return true;
}
