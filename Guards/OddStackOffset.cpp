//===- OddStackOffset.cpp - Bit 0 of an address holds SCC -----------------===//
//
// Stock pass: prologepilog
// Trigger:    With flat scratch, the address of a stack object at an odd
//             offset, in a scalar instruction while SCC is live. It saves SCC
//             in bit 0 of the sum.
// Remedy:     Align such an object to two bytes.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardOddStackOffset(MachineFunction &MF, const Subtarget &ST) {
  MachineFrameInfo &Frame = MF.getFrameInfo();
  if (!Frame.hasStackObjects() || (!ST.has(Feature::FlatScratch) &&
                                   !ST.has(Feature::ArchitectedFlatScratch)))
    return {};
  return [&Frame, &ST](MachineInstr &MI) {
    if (ST.identifyMaskOp(MI) != MaskOp::Move || !MI.getOperand(1).isFI())
      return Outcome::Unchanged;
    int Object = MI.getOperand(1).getIndex();
    if (Frame.getObjectAlign(Object) > 1)
      return Outcome::Unchanged;
    Frame.setObjectAlignment(Object, Align(2));
    return Outcome::Changed;
  };
}
