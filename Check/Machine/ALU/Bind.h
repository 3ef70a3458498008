//===- Bind.h - The ways to bind an instruction -----------------*- C++ -*-===//
//
// Each of these comes back empty for what it has no model of.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_ALU_BIND_H
#define QUADRILLE_CHECK_MACHINE_ALU_BIND_H

#include "Machine/ALU/ALU.h"
#include "Machine/ALU/Step.h"

namespace quadrille::check::alu {

/// An instruction that has a row.
llvm::SmallVector<Step, 1> bindSteps(const Instruction &I,
                                     const Processor &Chip);
/// readlane, writelane and permlane.
ALUOperation bindCrossLane(const Instruction &I);
/// WMMA and MFMA.
ALUOperation bindMatrix(const Instruction &I, const Processor &Chip);
/// What reads or writes EXEC, MODE or the PC by its nature.
ALUOperation bindWaveState(const Instruction &I, const Processor &Chip);

/// The bits that the constant \p Op has as a source of type \p Type.
uint64_t constantBits(const Operand &Op, ValueType Type);

/// \p Op, with a constant turned into the bits of an integer of \p Width.
inline Operand asInteger(Operand Op, unsigned Width = 32) {
  if (Op.Kind != Operand::Register)
    Op.Value = int64_t(
        constantBits(Op, {ValueType::Unsigned, uint8_t(Width), false,
                          Width == 64 ? Format::Double : Format::Single}));
  return Op;
}

} // namespace quadrille::check::alu

#endif // QUADRILLE_CHECK_MACHINE_ALU_BIND_H
