//===- HalfVectors.h - Rules for vectors of 16-bit elements -----*- C++ -*-===//
//
// The target handles an odd vector by taking it apart, padding it, and packing
// it again around each operation. These rules work on whole registers instead,
// and see through a vector that is only taken apart to be put together.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_HALFVECTORS_H
#define QUADRILLE_LEGALIZER_HALFVECTORS_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

/// Each returns whether it has replaced the instruction.
bool simplifyPair(llvm::MachineInstr &BuildVector, llvm::MachineIRBuilder &B);
bool splitIntoPairs(llvm::MachineInstr &Elementwise, llvm::MachineIRBuilder &B);
bool foldSelectToMinMax(llvm::MachineInstr &Select, llvm::MachineIRBuilder &B);
bool splitOddAccess(llvm::MachineInstr &LoadOrStore, llvm::MachineIRBuilder &B);

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_HALFVECTORS_H
