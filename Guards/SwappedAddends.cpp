//===- SwappedAddends.cpp - Two combines that undo each other -------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    An add with overflow of a constant vector and a barrier, such as
//             other guards make. One combine moves the constant to the right,
//             another the barrier, and the pass never ends.
// Remedy:     Put both inputs behind barriers.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

Guard quadrille::guardSwappedAddends(MachineFunction &, const Subtarget &ST) {
  return Guard({G_SADDO, G_UADDO}, [&ST](MachineInstr &MI) {
    LLT Ty = ST.MRI.getType(MI.getOperand(0).getReg());
    if (!Ty.isVector())
      return Outcome::Unchanged;
    MachineIRBuilder B(MI);
    for (MachineOperand &Input : MI.explicit_uses())
      Input.setReg(B.buildInstr(G_CONSTANT_FOLD_BARRIER, {Ty}, {Input.getReg()})
                       .getReg(0));
    return Outcome::Changed;
  });
}
