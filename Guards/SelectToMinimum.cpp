//===- SelectToMinimum.cpp - Keep a select from becoming a minimum --------===//
//
// Stock pass: amdgpu-prelegalizer-combiner, amdgpu-postlegalizer-combiner
// Trigger:    Where the processor has minimum and maximum, a select of the
//             lesser or greater of two floats, one of which is no NaN. The
//             instruction that it makes may pick the other zero, and quiets a
//             NaN or flushes a denormal that the select hands on.
// Remedy:     Put a hint that says nothing on an input of the compare, which
//             then differs from those of the select.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// Whether a combiner may find two values equal: by sharing a computation, or
/// by seeing through what only hands one on.
static bool mayTurnOutEqual(Register A, Register B,
                            const MachineRegisterInfo &MRI) {
  if (A == B)
    return true;
  const MachineInstr &First = *MRI.getVRegDef(A), &Second = *MRI.getVRegDef(B);
  if (First.getOpcode() == Second.getOpcode())
    return First.getOpcode() != G_FCONSTANT;
  auto MayHandOn = [&](const MachineInstr &MI) {
    return is_contained({COPY, G_BITCAST, G_EXTRACT_VECTOR_ELT, G_FPTRUNC,
                         G_FREEZE, G_INSERT_VECTOR_ELT, G_SELECT,
                         G_SHUFFLE_VECTOR},
                        MI.getOpcode()) ||
           (MI.getOpcode() == G_FNEG &&
            getOpcodeDef(G_FNEG, MI.getOperand(1).getReg(), MRI));
  };
  return MayHandOn(First) || MayHandOn(Second) ||
         First.readsVirtualRegister(B) || Second.readsVirtualRegister(A);
}

static bool isArithmetic(Register Value, const MachineRegisterInfo &MRI) {
  return is_contained({G_FADD, G_FSUB, G_FMUL, G_FMA},
                      MRI.getVRegDef(Value)->getOpcode());
}

/// Whether a minimum would flush \p Value, where a select keeps it.
static bool mayBeFlushed(Register Value, const MachineRegisterInfo &MRI) {
  const fltSemantics &Format =
      getFltSemanticForLLT(MRI.getType(Value).getScalarType());
  std::optional<APFloat> K = matchFloatConstant(Value, MRI);
  return MRI.getMF().getDenormalMode(Format) != DenormalMode::getIEEE() &&
         (K ? K->isDenormal() : !isArithmetic(Value, MRI));
}

static bool picksFrom(const GFCmp &Compare, const MachineInstr &Reader,
                      const MachineRegisterInfo &MRI) {
  const auto *Select = dyn_cast<GSelect>(&Reader);
  if (!Select || (Select->getFlag(MachineInstr::FmNsz) &&
                  Compare.getFlag(MachineInstr::FmNoNans) &&
                  !mayBeFlushed(Compare.getLHSReg(), MRI) &&
                  !mayBeFlushed(Compare.getRHSReg(), MRI)))
    return false;
  auto Matches = [&](Register Left, Register Right) {
    return mayTurnOutEqual(Left, Compare.getLHSReg(), MRI) &&
           mayTurnOutEqual(Right, Compare.getRHSReg(), MRI);
  };
  return Matches(Select->getTrueReg(), Select->getFalseReg()) ||
         Matches(Select->getFalseReg(), Select->getTrueReg());
}

/// Arithmetic leaves no NaN to quiet and no denormal to flush, and only a zero
/// has an equal that differs from it.
static bool isHarmless(Register Value, Register Bound,
                       const MachineRegisterInfo &MRI) {
  std::optional<APFloat> K = matchFloatConstant(Bound, MRI);
  return K && K->isNormal() && isArithmetic(Value, MRI);
}

static bool mayBecomeWrongMinimum(const GFCmp &Compare,
                                  const MachineRegisterInfo &MRI) {
  // The legalizer may yet bring an element and a scalar select together.
  if (MRI.getType(Compare.getReg(0)).isVector())
    return !CmpInst::isEquality(Compare.getCond());
  auto Picks = [&](const MachineInstr &Reader) {
    return picksFrom(Compare, Reader, MRI);
  };
  // An inversion gives way to the select that reads it.
  auto LeadsToPick = [&](const MachineInstr &Reader) {
    return Reader.getOpcode() == G_XOR
               ? any_of(
                     MRI.use_nodbg_instructions(Reader.getOperand(0).getReg()),
                     Picks)
               : Picks(Reader);
  };
  return !CmpInst::isEquality(Compare.getCond()) &&
         !isHarmless(Compare.getLHSReg(), Compare.getRHSReg(), MRI) &&
         any_of(MRI.use_nodbg_instructions(Compare.getReg(0)), LeadsToPick);
}

Guard quadrille::guardSelectToMinimum(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX12Insts))
    return {};
  return Guard({G_FCMP}, [&ST](MachineInstr &MI) {
    auto *Compare = cast<GFCmp>(&MI);
    if (!mayBecomeWrongMinimum(*Compare, ST.MRI))
      return Outcome::Unchanged;
    // A constant is still folded after selection, and a negation is not.
    MachineOperand &Input =
        MI.getOperand(matchFloatConstant(Compare->getLHSReg(), ST.MRI) ? 2 : 3);
    MachineIRBuilder B(MI);
    Input.setReg(buildOpaque(Input.getReg(), B));
    return Outcome::Changed;
  });
}
