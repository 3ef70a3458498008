//===- Field.h - What si-peephole-sdwa takes for a field --------*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_FIELD_H
#define QUADRILLE_GUARDS_FIELD_H

#include "Guard.h"

namespace quadrille {

struct Field {
  unsigned Offset, Width;
  bool IsSigned;
  /// The width of the operation that takes it.
  unsigned Bits = 32;
  /// Zero for a mask.
  unsigned OffsetOperand = 0;
};

/// All that matchField takes.
inline constexpr InstrKind FieldOpcodes[] = {
    Op::V_AND_B32_e32,     Op::V_AND_B32_e64,    Op::V_ASHRREV_I16_e64,
    Op::V_ASHRREV_I32_e64, Op::V_BFE_I32_e64,    Op::V_BFE_U32_e64,
    Op::V_LSHRREV_B16_e64, Op::V_LSHRREV_B32_e64};

/// The byte or half that the selected instruction \p MI takes out of its input.
std::optional<Field> matchField(const llvm::MachineInstr &MI,
                                const Subtarget &ST);

} // namespace quadrille

#endif // QUADRILLE_GUARDS_FIELD_H
