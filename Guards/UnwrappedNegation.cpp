//===- UnwrappedNegation.cpp - Drop nuw from a product with -1 ------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner, amdgpu-postlegalizer-combiner
// Trigger:    A multiply with nuw by what is or becomes -1. The subtraction
//             from zero that it makes keeps the flag, and so counts as zero,
//             although 1 * -1 does not wrap.
// Remedy:     Drop the flag, unless a factor is some other constant.
// Upstream:   None known.
// LLVM:       23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardUnwrappedNegation(MachineFunction &,
                                        const Subtarget &ST) {
  return Guard({TargetOpcode::G_MUL}, [&MRI = ST.MRI](MachineInstr &MI) {
    if (!MI.getFlag(MachineInstr::NoUWrap))
      return Outcome::Unchanged;
    std::optional<APInt> K =
        getIConstantVRegVal(MI.getOperand(2).getReg(), MRI);
    if (K && !K->isAllOnes())
      return Outcome::Unchanged;
    MI.clearFlag(MachineInstr::NoUWrap);
    return Outcome::Changed;
  });
}
