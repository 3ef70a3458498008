//===- RoundingAcrossCall.cpp - Other functions round to nearest ----------===//
//
// Stock pass: si-mode-register
// Trigger:    An fptrunc.round, and then a call or a return. It sets the
//             rounding mode back only for arithmetic in the same function.
// Remedy:     Set it back ahead of each call and return.
// Upstream:   llvm/llvm-project pull request 222247
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;

/// Register 1, MODE, from bit 2 on, and two bits of it.
static constexpr unsigned RoundingOfHalves = 1 | 2 << 6 | (2 - 1) << 11;
static constexpr unsigned ToNearest = 0;

Guard quadrille::guardRoundingAcrossCall(MachineFunction &MF,
                                         const Subtarget &ST) {
  const Function &F = MF.getFunction();
  bool Returns = isCallableCC(F.getCallingConv());
  auto SetsMode = [&](const MachineBasicBlock &MBB) {
    return any_of(MBB, [&](const MachineInstr &MI) {
      return ST.family(MI) == Family::DirectedRounding;
    });
  };
  // The pass leaves the mode of a strict function alone.
  if ((!Returns && !MF.getFrameInfo().hasCalls()) ||
      F.hasFnAttribute(Attribute::StrictFP) || none_of(MF, SetsMode))
    return {};
  return [&ST, Returns](MachineInstr &MI) {
    if (!MI.isCall() && !(Returns && MI.isReturn()))
      return Outcome::Unchanged;
    MachineBasicBlock &MBB = *MI.getParent();
    BuildMI(MBB,
            MI.isTerminator() ? MBB.getFirstTerminator()
                              : MachineBasicBlock::iterator(MI),
            MI.getDebugLoc(), ST.desc(Op::S_SETREG_IMM32_B32))
        .addImm(ToNearest)
        .addImm(RoundingOfHalves);
    return Outcome::Changed;
  };
}
