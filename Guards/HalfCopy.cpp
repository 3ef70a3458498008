//===- HalfCopy.cpp - A half of the second SGPR of a tuple ----------------===//
//
// Stock pass: si-fold-operands
// Trigger:    With real 16-bit registers, a half that is copied out of
//             %tuple.sub1 and then into a whole VGPR. It shortens the two to a
//             copy of %tuple.sub0. Merging scalar loads makes such tuples.
// Remedy:     Give the first copy the use of EXEC that si-fix-vgpr-copies would
//             give it later. The fold leaves alone a copy that has implicit
//             operands.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The source may be anything, since an earlier fold can make it an SGPR.
static bool isHalfCopiedAgain(const MachineInstr &MI, const Subtarget &ST) {
  if (!MI.isCopy() || MI.getNumImplicitOperands())
    return false;
  Register Half = MI.getOperand(0).getReg();
  return Half.isVirtual() && ST.TRI.getRegSizeInBits(Half, ST.MRI) == 16 &&
         ST.isVectorRegister(MI.getOperand(0)) &&
         any_of(ST.MRI.use_nodbg_instructions(Half),
                [](const MachineInstr &Reader) {
                  return Reader.isCopy() &&
                         Reader.getOperand(0).getReg().isVirtual();
                });
}

Guard quadrille::guardHalfCopy(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::RealTrue16))
    return {};
  return [&MF, &ST](MachineInstr &MI) {
    if (!isHalfCopiedAgain(MI, ST))
      return Outcome::Unchanged;
    MachineInstrBuilder(MF, MI).addReg(ST.reg(PhysReg::EXEC),
                                       RegState::Implicit);
    return Outcome::Changed;
  };
}
