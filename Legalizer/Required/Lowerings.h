//===- Lowerings.h - The custom steps of the required rules -----*- C++ -*-===//
//
// Each returns whether it has changed the instruction. RequiredRules.cpp has
// the table that says which instructions each one gets.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_REQUIRED_LOWERINGS_H
#define QUADRILLE_LEGALIZER_REQUIRED_LOWERINGS_H

#include "quadrille/Target/Subtarget.h"
#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"

namespace quadrille {

using Lowering = bool(llvm::MachineInstr &MI, llvm::LegalizerHelper &Helper);

// HalfVectors.cpp
Lowering simplifyPair, splitIntoPairs, foldSelectToMinMax, splitOddAccess,
    widenHalfAccess;
// MissingOperations.cpp
Lowering lowerNearbyInt, lowerSinCos, lowerFoldBarrier, lowerSubvector,
    splitWideAccess, accessPointersAsIntegers, exchangeAsIntegers,
    extendThroughDword, lowerFixedPointMultiply, lowerSignedCompare,
    keepTopProduct, lowerWideFunnelShift, lowerMinimum, splitPointerMask,
    recastThroughIntegers;
// OddElements.cpp
Lowering accessOddElements, recastUnevenElements;
// Stack.cpp
Lowering lowerStackSave, lowerStackRestore;
// Intrinsics.cpp
Lowering lowerIntrinsic;
// Buffers.cpp
Lowering lowerOddBufferData;

struct IntrinsicRule {
  llvm::Intrinsic::ID ID;
  Lowering *Apply;
};

/// What the required rules cover, apart from buffer and image intrinsics.
llvm::ArrayRef<unsigned> listRequiredOpcodes();
llvm::ArrayRef<IntrinsicRule> listIntrinsicRules();

/// The second halves of two rules, for selected instructions.
bool finishD16Gather(llvm::MachineInstr &MI, const Subtarget &ST);
bool finishStatusLoad(llvm::MachineInstr &MI, const Subtarget &ST);

/// Turns every buffer resource pointer into an integer.
bool retypeBufferResources(llvm::MachineFunction &MF);

/// The address \p Offset bytes into the object at \p Pointer.
llvm::Register buildOffset(llvm::Register Pointer, unsigned Offset,
                           llvm::MachineIRBuilder &B);

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_REQUIRED_LOWERINGS_H
