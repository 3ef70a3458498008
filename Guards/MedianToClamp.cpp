//===- MedianToClamp.cpp - Medians that must not become a clamp -----------===//
//
// Stock pass: amdgpu-regbank-combiner
// Trigger:    med3(x, 0, 1), of which it makes a clamp. To decide about an x
//             that may be a signalling NaN, it reads an operand past the last
//             one. And if the instruction that defines x has several results,
//             it clamps the first, whichever x is. It also makes such a median
//             itself, of min(max(x, 0), 1).
// Remedy:     Give the median or the min an integer with the bits of 1. That
//             pass knows only floating-point constants.
// Upstream:   llvm/llvm-project pull request 177426, for the operand past the
//             last one
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "MinMax.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

/// GFX12 has no such mode, yet the combiner assumes it outside shaders.
static bool combinerAssumesIEEEMode(const Function &F, const Subtarget &ST) {
  if (!ST.has(Feature::GFX12Insts))
    return ST.usesIEEEMode();
  return F.hasFnAttribute("amdgpu-ieee") ||
         !is_contained({CallingConv::AMDGPU_VS, CallingConv::AMDGPU_HS,
                        CallingConv::AMDGPU_GS, CallingConv::AMDGPU_PS,
                        CallingConv::AMDGPU_CS},
                       F.getCallingConv());
}

static const ConstantFP *findConstant(const MachineOperand &MO,
                                      const MachineRegisterInfo &MRI) {
  return getConstantFPVRegVal(getSrcRegIgnoringCopies(MO.getReg(), MRI), MRI);
}

static bool misleadsCombiner(const MachineInstr &Median, const Subtarget &ST) {
  bool NeverNaN = isNeverNaN(Median.getOperand(0).getReg(), ST.MRI);
  bool AsksAboutNaN =
      !NeverNaN && combinerAssumesIEEEMode(Median.getMF()->getFunction(), ST);
  return any_of(Median.explicit_uses(), [&](const MachineOperand &Input) {
    Register X = getSrcRegIgnoringCopies(Input.getReg(), ST.MRI);
    Register Taken = ST.MRI.getVRegDef(X)->getOperand(0).getReg();
    return (AsksAboutNaN && !isNeverSignallingNaN(Taken, ST.MRI)) ||
           (Taken != X && (NeverNaN || AsksAboutNaN));
  });
}

/// Whether \p Min and a max under it are a clamp of what may be a signalling
/// NaN.
static bool becomesSuchMedian(const MachineInstr &Min, const Subtarget &ST) {
  if (Min.getFlag(MachineInstr::FmNoNans) ||
      !combinerAssumesIEEEMode(Min.getMF()->getFunction(), ST))
    return false;
  auto IsZero = [&](const MachineOperand &MO) {
    const ConstantFP *K = findConstant(MO, ST.MRI);
    return K && K->isZero();
  };
  // The combiner knows nothing of a median that it has made just before.
  auto MaySignal = [&](const MachineOperand &MO) {
    return findOpposite(MO, ST.MRI) ||
           isFloatMax(*getDefIgnoringCopies(MO.getReg(), ST.MRI)) ||
           !isNeverSignallingNaN(getSrcRegIgnoringCopies(MO.getReg(), ST.MRI),
                                 ST.MRI);
  };
  return any_of(Min.explicit_uses(), [&](const MachineOperand &Input) {
    const MachineInstr *Max =
        getOpcodeDef(TargetOpcode::G_FMAXNUM_IEEE, Input.getReg(), ST.MRI);
    return Max && any_of(Max->explicit_uses(), IsZero) &&
           any_of(Max->explicit_uses(), MaySignal);
  });
}

Guard quadrille::guardMedianToClamp(MachineFunction &, const Subtarget &ST) {
  return Guard({Op::G_AMDGPU_FMED3, TargetOpcode::G_FMINNUM_IEEE},
               [&ST](MachineInstr &MI) {
                 if (ST.is(MI, Op::G_AMDGPU_FMED3) ? !misleadsCombiner(MI, ST)
                                                   : !becomesSuchMedian(MI, ST))
                   return Outcome::Unchanged;
                 Outcome Result = Outcome::Unchanged;
                 for (MachineOperand &Input : MI.explicit_uses()) {
                   const ConstantFP *K = findConstant(Input, ST.MRI);
                   if (!K || !K->isExactlyValue(1))
                     continue;
                   Input.setReg(
                       MachineIRBuilder(MI)
                           .buildConstant(ST.MRI.getType(Input.getReg()),
                                          K->getValue().bitcastToAPInt())
                           .getReg(0));
                   Result = Outcome::Changed;
                 }
                 return Result;
               });
}
