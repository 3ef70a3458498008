//===- ALU.h - Instructions that only touch registers -----------*- C++ -*-===//
//
// The scalar and vector ALUs, with s_getpc, s_getreg, s_setreg, s_denorm_mode,
// s_round_mode, s_set_gpr_idx_* and v_nop. Not here: whatever writes the PC,
// waits, messages, hints, interpolation, and the ds_* lane operations.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_ALU_ALU_H
#define QUADRILLE_CHECK_MACHINE_ALU_ALU_H

#include <functional>

namespace quadrille::check {

struct Instruction;
class Processor;
struct Wave;

/// Runs an instruction, and leaves the PC alone. Returns null, or what there is
/// no model of in this state, such as "an index beyond the registers".
using ALUOperation = std::function<const char *(Wave &)>;

/// Empty if there is no model of \p I, or of one of its operands or modifiers.
/// The result refers to neither argument.
ALUOperation bindALU(const Instruction &I, const Processor &Chip);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MACHINE_ALU_ALU_H
