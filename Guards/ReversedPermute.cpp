//===- ReversedPermute.cpp - The hardware swaps before it permutes --------===//
//
// Stock pass: gcn-dpp-combine
// Trigger:    A DPP move that an integer subtraction reads, or before GFX11 a
//             shift. It combines them into a reversed opcode, whose second
//             input the hardware permutes.
// Remedy:     Give the move a second reader, a KILL, which goes as dead code.
// Upstream:   llvm/llvm-project pull request 216835
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Permutes.h"

using namespace llvm;
using namespace quadrille;

static bool mayBeReversed(const MachineInstr &Reader, const Subtarget &ST) {
  StringRef Name = ST.TII.getName(Reader.getOpcode());
  if (Name.starts_with("V_SUB"))
    return !Name.contains("_F");
  return Name.contains("REV_") && !Name.contains("BFREV") &&
         !ST.has(Feature::GFX11Insts);
}

Guard quadrille::guardReversedPermute(MachineFunction &, const Subtarget &ST) {
  return guardPermutesReadBy(mayBeReversed, ST);
}
