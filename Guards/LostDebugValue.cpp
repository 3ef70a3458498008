//===- LostDebugValue.cpp - Debug values whose register is gone -----------===//
//
// Stock pass: instruction-select
// Trigger:    A debug value of something that the selector has folded into
//             another instruction and erased. That no longer verifies once a
//             later pass has marked it as undefined.
// Remedy:     Drop the value.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardLostDebugValue(MachineFunction &MF, const Subtarget &ST) {
  if (!MF.getFunction().getSubprogram())
    return {};
  return [&ST](MachineInstr &MI) {
    auto IsLost = [&](const MachineOperand &MO) {
      return MO.isReg() && MO.getReg().isVirtual() &&
             ST.MRI.def_empty(MO.getReg());
    };
    if (!MI.isDebugValue() || none_of(MI.debug_operands(), IsLost))
      return Outcome::Unchanged;
    MI.setDebugValueUndef();
    return Outcome::Changed;
  };
}
