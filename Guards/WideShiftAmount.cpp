//===- WideShiftAmount.cpp - Shifts by too wide an amount -----------------===//
//
// Stock pass: amdgpu-postlegalizer-combiner
// Trigger:    A 64-bit multiply by a power of two, or a shift that it narrows
//             to 16 bits. It makes a shift whose amount is too wide to select.
// Remedy:     Truncate the amount.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm::TargetOpcode;
using namespace llvm;
using namespace quadrille;

Guard quadrille::guardWideShiftAmount(MachineFunction &, const Subtarget &ST) {
  return Guard({G_SHL, G_LSHR, G_ASHR}, [&ST](MachineInstr &MI) {
    MachineOperand &Amount = MI.getOperand(2);
    LLT Ty = ST.MRI.getType(MI.getOperand(0).getReg());
    LLT Wanted = Ty == S16 ? S16 : S32;
    if (Ty.isVector() || ST.MRI.getType(Amount.getReg()).getSizeInBits() <=
                             Wanted.getSizeInBits())
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    std::optional<APInt> K = getIConstantVRegVal(Amount.getReg(), ST.MRI);
    Amount.setReg((K ? B.buildConstant(Wanted, K->trunc(Wanted.getSizeInBits()))
                     : B.buildTrunc(Wanted, Amount))
                      .getReg(0));
    return Outcome::Changed;
  });
}
