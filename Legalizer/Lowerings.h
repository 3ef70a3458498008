//===- Lowerings.h - The custom steps of the required rules -----*- C++ -*-===//
//
// Each returns whether it has changed the instruction. RequiredRules.cpp has
// the table that says which instructions each one gets.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_LOWERINGS_H
#define QUADRILLE_LEGALIZER_LOWERINGS_H

#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"

namespace quadrille {

using Lowering = bool(llvm::MachineInstr &MI, llvm::LegalizerHelper &Helper);

// HalfVectors.cpp
Lowering simplifyPair, splitIntoPairs, foldSelectToMinMax, splitOddAccess,
    widenHalfAccess;
// MissingOperations.cpp
Lowering lowerNearbyInt, lowerSinCos, lowerFoldBarrier, lowerSubvector,
    splitWideAccess, accessPointersAsIntegers, extendThroughDword,
    lowerFixedPointMultiply, lowerSignedCompare;
// Intrinsics.cpp
Lowering lowerIntrinsic;
// Buffers.cpp
Lowering lowerOddBufferData;

/// Turns every buffer resource pointer into an integer.
bool retypeBufferResources(llvm::MachineFunction &MF);

using Registers = llvm::SmallVector<llvm::Register, 8>;

/// The elements of a vector, or else the value itself.
Registers buildElements(llvm::Register Value, llvm::MachineIRBuilder &B);
/// Packs 16-bit \p Halves two to a dword.
Registers buildDwords(llvm::ArrayRef<llvm::Register> Halves,
                      llvm::MachineIRBuilder &B);
/// The address \p Offset bytes into the object at \p Pointer.
llvm::Register buildOffset(llvm::Register Pointer, unsigned Offset,
                           llvm::MachineIRBuilder &B);

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_LOWERINGS_H
