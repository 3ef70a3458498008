//===- OutputModifiers.cpp - Where the sign of a zero does not matter -----===//
//
// The output modifier of an instruction can halve, double or quadruple, but
// turns -0 into +0. So the target uses it only for a multiply that is marked
// nsz.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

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

static bool isZeroSignUnseen(Register Value, const RuleContext &Ctx) {
  static constexpr unsigned SearchBudget = 32;
  SmallSetVector<Register, 8> Carriers;
  Carriers.insert(Value);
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
  return true;
}

/// Whether \p Value is never -0, nor so close below it that its half is.
static bool staysClearOfMinusZero(Register Value, const RuleContext &Ctx) {
  const MachineInstr &Def = *Ctx.defOf(Value);
  // A sum with such a constant is +0, or at least 2^-48 times the constant.
  auto IsSizeable = [&](unsigned Index) {
    static constexpr int MinExponent = -64;
    std::optional<APFloat> K =
        Ctx.floatConstant(Def.getOperand(Index).getReg());
    return K && K->isNormal() && ilogb(*K) >= MinExponent;
  };
  if (Ctx.MRI.getType(Value) != LLT::scalar(32) ||
      Def.getFlag(MachineInstr::FmNsz))
    return false;
  switch (Def.getOpcode()) {
  case G_FADD:
  case G_FSUB:
    return IsSizeable(1) || IsSizeable(2);
  case G_FMA:
  case G_FMAD:
    return IsSizeable(3);
  case G_SITOFP:
  case G_UITOFP:
    return true;
  case G_INTRINSIC:
    return is_contained({Intrinsic::amdgcn_exp2, Intrinsic::amdgcn_fract},
                        cast<GIntrinsic>(Def).getIntrinsicID());
  default:
    return false;
  }
}

bool quadrille::allowOutputModifier(MachineInstr &MI, const RuleContext &Ctx) {
  auto IsScale = [&](Register Reg) {
    std::optional<APFloat> K = Ctx.floatConstant(Reg);
    return K && (K->isExactlyValue(0.5) || K->isExactlyValue(2.0) ||
                 K->isExactlyValue(4.0));
  };
  auto [Result, Value, Scale] = MI.getFirst3Regs();
  if (!IsScale(Scale))
    std::swap(Value, Scale);
  if (MI.getFlag(MachineInstr::FmNsz) || !IsScale(Scale) ||
      (!staysClearOfMinusZero(Value, Ctx) && !isZeroSignUnseen(Result, Ctx)))
    return false;
  Ctx.Observer.changingInstr(MI);
  MI.setFlag(MachineInstr::FmNsz);
  Ctx.Observer.changedInstr(MI);
  return true;
}
