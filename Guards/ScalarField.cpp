//===- ScalarField.cpp - A select reads VCC, and no other SGPR ------------===//
//
// Stock pass: si-peephole-sdwa
// Trigger:    On GFX9, a select of a byte or half of an SGPR. It folds the
//             field into the select, which then reads two scalars where one is
//             allowed.
// Remedy:     Copy the SGPR to a VGPR first.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Field.h"
#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

static bool copyScalarInput(MachineInstr &Extract, const Subtarget &ST) {
  MachineRegisterInfo &MRI = Extract.getMF()->getRegInfo();
  for (MachineOperand &Input : Extract.explicit_uses()) {
    if (!Input.isReg() || !Input.getReg().isVirtual() || Input.isUndef() ||
        ST.isVectorRegister(Input) ||
        MRI.getVRegDef(Input.getReg())->isMoveImmediate())
      continue;
    Register Copy = MRI.createVirtualRegister(&ST.regClass(RegClass::VGPR_32));
    BuildMI(*Extract.getParent(), Extract, Extract.getDebugLoc(),
            ST.TII.get(TargetOpcode::COPY), Copy)
        .add(Input);
    Input.setReg(Copy);
    Input.setSubReg(0);
    return true;
  }
  return false;
}

Guard quadrille::guardScalarField(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::GFX9Insts) || ST.has(Feature::GFX10Insts))
    return {};
  return Guard(FieldOpcodes, [&ST](MachineInstr &MI) {
    auto IsSelect = [&](const MachineInstr &Reader) {
      return ST.is(Reader, Op::V_CNDMASK_B32_e64);
    };
    return changedIf(
        matchField(MI, ST) && MI.getOperand(0).getReg().isVirtual() &&
        any_of(ST.MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
               IsSelect) &&
        copyScalarInput(MI, ST));
  });
}
