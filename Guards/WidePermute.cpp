//===- WidePermute.cpp - A DPP move into a 64-bit operation ---------------===//
//
// Stock pass: gcn-dpp-combine
// Trigger:    From GFX11 on, a DPP move that a 64-bit shift or conversion
//             reads. It combines them, although that operation has no DPP form.
//             And on all, a move that is part of a tuple: it erases the move,
//             although the tuple is still read as a whole.
// Remedy:     Give the move a second reader, a KILL, which goes as dead code.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Permutes.h"

using namespace llvm;
using namespace quadrille;

static bool isWide(const MachineInstr &Reader, const Subtarget &ST) {
  return !Reader.mayLoadOrStore() &&
         any_of(Reader.explicit_operands(), [&](const MachineOperand &MO) {
           return ST.isVectorRegister(MO) && MO.getReg().isVirtual() &&
                  !MO.getSubReg() &&
                  ST.TRI.getRegSizeInBits(MO.getReg(), ST.MRI) > 32;
         });
}

Guard quadrille::guardWidePermute(MachineFunction &, const Subtarget &ST) {
  return guardPermutesReadBy(isWide, ST);
}
