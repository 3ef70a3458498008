//===- PunnedPointers.cpp - A variable is accessed as another type --------===//
//
// Stock pass: amdgpu-promote-alloca
// Trigger:    A vector of pointers that is loaded from or stored to an array of
//             something else, or a vector of floats in an array of pointers. It
//             casts one to the other in a single step, which is invalid IR.
// Remedy:     Access a vector of integers, and cast that.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Type *findElement(Type *Ty) {
  while (Ty->isAggregateType() && Ty->getNumContainedTypes())
    Ty = Ty->getContainedType(0);
  return Ty->getScalarType();
}

static Outcome accessIntegers(Instruction &I) {
  auto *Ty = dyn_cast<FixedVectorType>(getLoadStoreType(&I));
  if (!Ty || Ty->isIntOrIntVectorTy() || isBufferPointer(Ty))
    return Outcome::Unchanged;
  const auto *Variable =
      dyn_cast<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&I)));
  Type *Held = Variable ? findElement(Variable->getAllocatedType()) : nullptr;
  if (!Held || Held == Ty->getElementType() ||
      (!Held->isPointerTy() && !Ty->isPtrOrPtrVectorTy()))
    return Outcome::Unchanged;

  IRBuilder<> B(&I);
  Type *Integers = Ty->getWithNewType(
      B.getIntNTy(I.getDataLayout().getTypeSizeInBits(Ty->getElementType())));
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Store->setOperand(
        0, B.CreateBitOrPointerCast(Store->getValueOperand(), Integers));
    return Outcome::Changed;
  }
  Instruction *Load = B.Insert(I.clone());
  Load->mutateType(Integers);
  Load->dropUnknownNonDebugMetadata();
  I.replaceAllUsesWith(B.CreateBitOrPointerCast(Load, Ty));
  I.eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardPunnedPointers(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Load, Instruction::Store}, accessIntegers);
}
