//===- DoubleMinimumNum.cpp - Pick a min that the processor has -----------===//
//
// Stock pass: instruction-select
// Trigger:    From GFX12 on, minimumnum or maximumnum of doubles in a shader.
//             It picks the instruction of older processors, which has no
//             encoding.
// Remedy:     Ask for minnum or maxnum, which is the same instruction there.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardDoubleMinimumNum(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX12Insts))
    return {};
  return Guard({G_FMINIMUMNUM, G_FMAXIMUMNUM}, [&ST](MachineInstr &MI) {
    bool IsMin = MI.getOpcode() == G_FMINIMUMNUM;
    if (ST.MRI.getType(MI.getOperand(0).getReg()) != LLT::scalar(64))
      return Outcome::Unchanged;
    MI.setDesc(ST.TII.get(IsMin ? G_FMINNUM : G_FMAXNUM));
    return Outcome::Changed;
  });
}
