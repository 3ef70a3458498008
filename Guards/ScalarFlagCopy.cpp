//===- ScalarFlagCopy.cpp - A copy of a boolean in an SGPR ----------------===//
//
// Stock pass: instruction-select
// Trigger:    A copy of a scalar boolean, which amdgpu-regbank-combiner makes
//             of a truncated extension. Once a reader has given the copy a
//             register class, it takes that for a lane mask.
// Remedy:     Let the readers use the source.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardScalarFlagCopy(MachineFunction &MF, const Subtarget &ST) {
  return Guard(
      {TargetOpcode::COPY}, [&MRI = MF.getRegInfo(), &ST](MachineInstr &MI) {
        auto IsScalarFlag = [&](const MachineOperand &MO) {
          return MRI.getType(MO.getReg()) == S1 &&
                 MRI.getRegBankOrNull(MO.getReg()) == &ST.bank(Bank::SGPR);
        };
        if (!all_of(MI.explicit_operands(), IsScalarFlag))
          return Outcome::Unchanged;
        auto [Copy, Source] = MI.getFirst2Regs();
        MI.eraseFromParent();
        MRI.replaceRegWith(Copy, Source);
        return Outcome::Erased;
      });
}
