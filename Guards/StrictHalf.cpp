//===- StrictHalf.cpp - Half a VGPR is saved as if it were whole ----------===//
//
// Stock pass: si-pre-allocate-wwm-regs
// Trigger:    With real 16-bit registers, a callable function whose strict code
//             writes one. That half is reserved, and the prologue saves it with
//             a store of a dword, which cannot be encoded.
// Remedy:     Give the value the low half of a whole VGPR.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "StrictValues.h"
#include "quadrille/Guards/Guards.h"
#include "quadrille/Target/Liveness.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace quadrille;

static void moveIntoWholeRegister(Register Half, MachineRegisterInfo &MRI,
                                  const Subtarget &ST) {
  const TargetRegisterClass &Whole = ST.regClass(RegClass::VGPR_32);
  unsigned Low = ST.TRI.getSubRegIndex(
      Whole.getRegister(0), ST.regClass(RegClass::VGPR_16).getRegister(0));
  MRI.setRegClass(Half, ST.TRI.getMatchingSuperRegClass(
                            &Whole, MRI.getRegClass(Half), Low));
  for (MachineOperand &MO : MRI.reg_operands(Half)) {
    MO.setSubReg(Low);
    if (MO.isDef())
      MO.setIsUndef();
  }
}

static bool guardHalves(MachineFunction &MF, const Subtarget &ST,
                        LiveIntervals &LIS) {
  if (!ST.has(Feature::RealTrue16) ||
      !isCallableCC(MF.getFunction().getCallingConv()))
    return false;
  bool Changed = false;
  for (Register Value : findStrictValues(MF, ST)) {
    if (ST.TRI.getRegSizeInBits(Value, ST.MRI) != 16)
      continue;
    moveIntoWholeRegister(Value, MF.getRegInfo(), ST);
    recomputeInterval(Value, LIS, ST.MRI);
    emitRemark("quadrille-strict-half-guard", "strict-half", MF.front(), {},
               "gave a strict half a whole register");
    Changed = true;
  }
  return Changed;
}

Pass *quadrille::createStrictHalfGuardPass() {
  return new PlainLiveIntervalsPass<guardHalves>(
      "Quadrille strict half guard", Purpose::Lowering, Preserves::Everything);
}
