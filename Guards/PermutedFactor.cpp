//===- PermutedFactor.cpp - A 24-bit product with 1 drops bits ------------===//
//
// Stock pass: gcn-dpp-combine
// Trigger:    A DPP move that gives 1 in lanes with no source, and a 24-bit
//             multiply. It takes 1 for the identity, and leaves those lanes all
//             of the other input.
// Remedy:     Give the move a second reader, a KILL, which goes as dead code.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Permutes.h"

using namespace llvm;
using namespace quadrille;

static bool isShortMultiply(const MachineInstr &Reader, const Subtarget &ST) {
  StringRef Name = ST.TII.getName(Reader.getOpcode());
  return Name.starts_with("V_MUL_U32_U24") || Name.starts_with("V_MUL_I32_I24");
}

Guard quadrille::guardPermutedFactor(MachineFunction &, const Subtarget &ST) {
  return guardPermutesReadBy(isShortMultiply, ST);
}
