//===- Vectors.h - Take vectors apart, and pack halves ----------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_VECTORS_H
#define QUADRILLE_TARGET_VECTORS_H

#include "quadrille/Target/Generic.h"

namespace quadrille {

using Registers = llvm::SmallVector<llvm::Register, 8>;

/// The elements of a vector, or else the value itself.
Registers buildElements(llvm::Register Value, llvm::MachineIRBuilder &B);

/// Defines \p Result from \p Parts, of which there may be just one.
void buildFromParts(llvm::Register Result, llvm::ArrayRef<llvm::Register> Parts,
                    llvm::MachineIRBuilder &B);

/// \p Value, behind hints that say nothing. They stop the patterns that read
/// an operand's definition, but not those that look through copies, such as the
/// legalizer's folds of casts.
llvm::Register buildOpaque(llvm::Register Value, llvm::MachineIRBuilder &B);

/// Packs 16-bit \p Halves two to a vector. A last odd half is padded.
Registers buildPairs(Registers Halves, llvm::MachineIRBuilder &B);

/// Likewise, as 32-bit integers.
Registers buildDwords(llvm::ArrayRef<llvm::Register> Halves,
                      llvm::MachineIRBuilder &B);

/// The reverse: both halves of each of \p Dwords, the low one first.
Registers buildHalves(llvm::ArrayRef<llvm::Register> Dwords,
                      llvm::MachineIRBuilder &B,
                      llvm::LLT Half = llvm::LLT::scalar(16));

} // namespace quadrille

#endif // QUADRILLE_TARGET_VECTORS_H
