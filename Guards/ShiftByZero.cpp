//===- ShiftByZero.cpp - A shift by nothing keeps the sign ----------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    A sign-extended value that is shifted left by 0, or multiplied by
//             1. It makes a zero extension of that. Up to 64 bits, another rule
//             drops the shift first.
// Remedy:     Extend the sign within the wide value.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static void buildSignExtension(Register Result, Register Narrow,
                               MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  // The legalizer cannot split such an extension of an odd size.
  LLT Ty = MRI.getType(Result);
  LLT Even = Ty.changeElementSize(PowerOf2Ceil(Ty.getScalarSizeInBits()));
  B.buildAnyExtOrTrunc(
      Result, B.buildSExtInReg(Even, B.buildAnyExt(Even, Narrow),
                               MRI.getType(Narrow).getScalarSizeInBits()));
}

/// The combiner would make a sign extension of a select between 0 and -1.
static bool buildForSelect(const GSelect &Select, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto True = getIConstantVRegValWithLookThrough(Select.getTrueReg(), MRI),
       False = getIConstantVRegValWithLookThrough(Select.getFalseReg(), MRI);
  if (!True || !False || True->Value != ~False->Value ||
      (!True->Value.isZero() && !False->Value.isZero()))
    return false;
  Register IsOnes = Select.getCondReg();
  if (True->Value.isZero())
    IsOnes = B.buildNot(MRI.getType(IsOnes), IsOnes).getReg(0);
  buildSignExtension(Select.getReg(0), IsOnes, B);
  return true;
}

Guard quadrille::guardShiftByZero(MachineFunction &, const Subtarget &ST) {
  return Guard({G_SEXT, G_SELECT}, [&ST](MachineInstr &MI) {
    auto [Result, Input] = MI.getFirst2Regs();
    if (ST.MRI.getType(Result).getScalarSizeInBits() <= 64)
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    if (MI.getOpcode() == G_SEXT)
      buildSignExtension(Result, Input, B);
    else if (!buildForSelect(cast<GSelect>(MI), B))
      return Outcome::Unchanged;
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}
