//===- SubDwordSign.cpp - Fields that SDWA would extend wrongly -----------===//
//
// Stock pass: si-peephole-sdwa
// Trigger:    A shift or V_BFE that takes a byte or a half, and that it folds
//             into the reader. It extends a sign to 32 bits where a 16-bit
//             shift stops at 16, and drops it for a reader of floats. Of a
//             field of a field, it keeps either sign, and takes equal ones for
//             one.
// Remedy:     Add the width of the operation to the offset of the field. The
//             hardware ignores that bit, and the pass does not.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Field.h"
#include "Guard.h"

using namespace llvm;
using namespace quadrille;

/// Whether \p Use has the type of the value that \p Shift shifts.
static bool isReadAsBy(Op Shift, const MachineOperand &Use,
                       const Subtarget &ST) {
  ArrayRef<MCOperandInfo> Operands = Use.getParent()->getDesc().operands();
  return Use.getOperandNo() < Operands.size() &&
         Operands[Use.getOperandNo()].OperandType ==
             ST.desc(Shift).operands()[2].OperandType;
}

static bool foldsWrongly(const Field &Inner, const MachineOperand &Use,
                         const Subtarget &ST) {
  const MachineInstr &Reader = *Use.getParent();
  if (!isTargetSpecificOpcode(Reader.getOpcode()) || Reader.mayLoadOrStore())
    return false;
  if (std::optional<Field> Outer = matchField(Reader, ST))
    if ((Inner.IsSigned && !Outer->IsSigned) ||
        (Inner.Offset && Inner.Offset == Outer->Offset))
      return true;
  return Inner.IsSigned && !isReadAsBy(Op::V_ASHRREV_I16_e64, Use, ST) &&
         (Inner.Bits == 16 || !isReadAsBy(Op::V_ASHRREV_I32_e64, Use, ST));
}

Guard quadrille::guardSubDwordSign(MachineFunction &, const Subtarget &ST) {
  if (!ST.has(Feature::SDWA))
    return {};
  return Guard(FieldOpcodes, [&ST](MachineInstr &MI) {
    std::optional<Field> F = matchField(MI, ST);
    if (!F || !F->OffsetOperand || !MI.getOperand(0).getReg().isVirtual() ||
        none_of(ST.MRI.use_nodbg_operands(MI.getOperand(0).getReg()),
                [&](const MachineOperand &Use) {
                  return foldsWrongly(*F, Use, ST);
                }))
      return Outcome::Unchanged;
    MI.getOperand(F->OffsetOperand).ChangeToImmediate(F->Offset + F->Bits);
    return Outcome::Changed;
  });
}
