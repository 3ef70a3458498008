//===- MaskInOr.cpp - A compare has no field to write ---------------------===//
//
// Stock pass: si-peephole-sdwa
// Trigger:    An OR of a field with the mask from a compare of fields. It asks
//             the compare which field it writes, and crashes.
// Remedy:     Put a copy between the compare and the OR.
// Upstream:   llvm/llvm-project 217084
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

Guard quadrille::guardMaskInOr(MachineFunction &MF, const Subtarget &ST) {
  if (!ST.has(Feature::SDWA))
    return {};
  return Guard({Op::V_OR_B32_e32, Op::V_OR_B32_e64}, [&MRI = MF.getRegInfo(),
                                                      &ST](MachineInstr &MI) {
    bool Changed = false;
    for (MachineOperand &Input : MI.explicit_uses()) {
      const MachineInstr *Def = Input.isReg() && Input.getReg().isVirtual()
                                    ? MRI.getVRegDef(Input.getReg())
                                    : nullptr;
      if (!Def || ST.family(*Def) != Family::Compare)
        continue;
      Register Copy = MRI.cloneVirtualRegister(Input.getReg());
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
              ST.TII.get(TargetOpcode::COPY), Copy)
          .addReg(Input.getReg());
      Input.setReg(Copy);
      Changed = true;
    }
    return changedIf(Changed);
  });
}
