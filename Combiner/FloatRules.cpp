//===- FloatRules.cpp - Rules on floating-point arithmetic ----------------===//

#include "Rules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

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
