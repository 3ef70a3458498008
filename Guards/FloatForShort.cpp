//===- FloatForShort.cpp - A float constant as a 16-bit integer -----------===//
//
// Stock pass: si-fold-operands
// Trigger:    A dword such as 0x40800000, which is 4.0, whose low half is read
//             as a 16-bit integer. It becomes an inline constant, for which the
//             instruction gets the low half of the float or the bits of the
//             half, depending on the processor.
// Remedy:     Put the constant back in a VGPR.
// Upstream:   llvm/llvm-project pull request 198005
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

/// The first input of \p Example follows its result, and one other operand.
static unsigned getTypeOfInput(Op Example, const Subtarget &ST) {
  return ST.desc(Example).operands()[2].OperandType;
}

static bool isInlineFloat(uint32_t Bits) {
  static constexpr uint32_t InverseOfTwoPi = 0x3E22F983;
  return Bits == InverseOfTwoPi ||
         is_contained({0.5F, 1.0F, 2.0F, 4.0F},
                      std::abs(bit_cast<float>(Bits)));
}

Guard quadrille::guardFloatForShort(MachineFunction &MF, const Subtarget &ST) {
  std::array ShortTypes = {getTypeOfInput(Op::V_LSHRREV_B16_e64, ST),
                           getTypeOfInput(Op::V_ADD_U16_sdwa, ST)};
  return [&MRI = MF.getRegInfo(), &ST, ShortTypes](MachineInstr &MI) {
    bool Changed = false;
    for (auto [Input, Info] : zip(MI.operands(), MI.getDesc().operands())) {
      if (!Input.isImm() || !is_contained(ShortTypes, Info.OperandType) ||
          !isInlineFloat(Input.getImm()))
        continue;
      Register Dword =
          MRI.createVirtualRegister(&ST.regClass(RegClass::VGPR_32));
      BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), ST.desc(Op::V_MOV_B32_e32),
              Dword)
          .add(Input);
      Input.ChangeToRegister(Dword, /*isDef=*/false);
      Changed = true;
    }
    return changedIf(Changed);
  };
}
