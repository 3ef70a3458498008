//===- Field.cpp - What si-peephole-sdwa takes for a field ----------------===//

#include "Field.h"

using namespace llvm;
using namespace quadrille;

/// Zero for what is no constant.
static uint32_t readConstant(const MachineOperand &MO, const Subtarget &ST) {
  if (MO.isImm())
    return MO.getImm();
  const MachineInstr *Def = MO.isReg() && MO.getReg().isVirtual()
                                ? ST.MRI.getVRegDef(MO.getReg())
                                : nullptr;
  return Def && Def->isMoveImmediate() && Def->getOperand(1).isImm()
             ? Def->getOperand(1).getImm()
             : 0;
}

std::optional<Field> quadrille::matchField(const MachineInstr &MI,
                                           const Subtarget &ST) {
  auto Constant = [&](unsigned I) {
    return readConstant(MI.getOperand(I), ST);
  };
  Field F;
  switch (Op Opcode = ST.identify(MI)) {
  case Op::V_ASHRREV_I16_e64:
  case Op::V_LSHRREV_B16_e64:
    F = {Constant(1), 16 - Constant(1), Opcode == Op::V_ASHRREV_I16_e64, 16, 1};
    break;
  case Op::V_ASHRREV_I32_e64:
  case Op::V_LSHRREV_B32_e64:
    F = {Constant(1), 32 - Constant(1), Opcode == Op::V_ASHRREV_I32_e64, 32, 1};
    break;
  case Op::V_BFE_I32_e64:
  case Op::V_BFE_U32_e64:
    F = {Constant(2), Constant(3), Opcode == Op::V_BFE_I32_e64, 32, 2};
    break;
  case Op::V_AND_B32_e32:
  case Op::V_AND_B32_e64: {
    uint32_t Mask = Constant(1) | Constant(2);
    F = {0, isMask_32(Mask) ? unsigned(popcount(Mask)) : 0, false};
    break;
  }
  default:
    return std::nullopt;
  }
  if ((F.Width != 8 && F.Width != 16) || F.Width == F.Bits ||
      F.Offset >= F.Bits || F.Offset % F.Width)
    return std::nullopt;
  return F;
}
