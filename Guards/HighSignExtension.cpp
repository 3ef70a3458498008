//===- HighSignExtension.cpp - Extend a sign within the high dword --------===//
//
// Stock pass: regbankselect, whose lowerings quadrille-regbankselect uses too
// Trigger:    A divergent G_SEXT_INREG from more than 32 bits. It makes the
//             high dword of the result from the low one of the input.
// Remedy:     Extend the high dword on its own.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardHighSignExtension(MachineFunction &,
                                        const Subtarget &ST) {
  return Guard({TargetOpcode::G_SEXT_INREG}, [&ST](MachineInstr &MI) {
    if (MI.getOperand(2).getImm() <= 32 ||
        ST.MRI.getType(MI.getOperand(0).getReg()) != LLT::scalar(64))
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    auto Dwords = B.buildUnmerge(S32, MI.getOperand(1));
    auto High =
        B.buildSExtInReg(S32, Dwords.getReg(1), MI.getOperand(2).getImm() - 32);
    B.buildMergeValues(MI.getOperand(0), {Dwords.getReg(0), High.getReg(0)});
    MI.eraseFromParent();
    return Outcome::Erased;
  });
}
