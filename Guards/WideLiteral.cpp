//===- WideLiteral.cpp - A 64-bit constant in a 32-bit literal ------------===//
//
// Stock pass: peephole-opt
// Trigger:    A copy of a 64-bit constant between SGPRs, as an inverse ballot
//             leaves. It becomes an S_MOV_B64, whatever the constant, and the
//             encoder drops the high half.
// Remedy:     Once all folds are done, go back to the pseudo instruction, which
//             becomes two moves where one will not do.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"

using namespace llvm;
using namespace quadrille;

/// Whether \p Bits are a literal, which is zero-extended, or a common inline
/// constant.
static bool fitsOneMove(int64_t Bits) {
  return isUInt<32>(Bits) || (Bits < 0 && Bits >= -16) ||
         is_contained({0.5, 1.0, 2.0, 4.0, -0.5, -1.0, -2.0, -4.0},
                      bit_cast<double>(Bits));
}

Guard quadrille::guardWideLiteral(MachineFunction &, const Subtarget &ST) {
  return Guard({Op::S_MOV_B64}, [&ST](MachineInstr &MI) {
    if (!MI.getOperand(1).isImm() || fitsOneMove(MI.getOperand(1).getImm()))
      return Outcome::Unchanged;
    MI.setDesc(ST.desc(Op::S_MOV_B64_IMM_PSEUDO));
    return Outcome::Changed;
  });
}
