//===- MaskedStride.cpp - The elements of a vector have no padding --------===//
//
// Stock pass: scalarize-masked-mem-intrin
// Trigger:    A masked load or store of elements such as i24 or i1. It steps
//             through them as through an array, with padding.
// Remedy:     Access the bytes that hold the elements instead.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Outcome accessBytes(Instruction &I) {
  IntrinsicInst *Call =
      matchIntrinsic(&I, {Intrinsic::masked_load, Intrinsic::masked_store});
  if (!Call)
    return Outcome::Unchanged;
  bool IsStore = I.getType()->isVoidTy();
  Value *Data = Call->getArgOperand(IsStore ? 0 : 2);
  Type *Ty = Data->getType();
  const DataLayout &DL = I.getDataLayout();
  if (!isa<FixedVectorType>(Ty) || !Ty->isIntOrIntVectorTy() ||
      Ty->getScalarSizeInBits() ==
          DL.getTypeAllocSizeInBits(Ty->getScalarType()))
    return Outcome::Unchanged;

  IRBuilder<> B(&I);
  Value *Pointer = Call->getArgOperand(IsStore),
        *Mask = Call->getArgOperand(IsStore + 1);
  Align Alignment = Call->getParamAlign(IsStore).valueOrOne();
  Type *Exact = B.getIntNTy(DL.getTypeSizeInBits(Ty));
  Type *Padded = B.getIntNTy(DL.getTypeStoreSizeInBits(Ty));
  Type *Bytes = FixedVectorType::get(B.getInt8Ty(), DL.getTypeStoreSize(Ty));
  auto ToBytes = [&](Value *V) {
    return B.CreateBitCast(B.CreateZExt(B.CreateBitCast(V, Exact), Padded),
                           Bytes);
  };
  Value *IsTouched = B.CreateIsNotNull(ToBytes(B.CreateSExt(Mask, Ty)));

  // A store keeps the other elements in the bytes that it touches.
  Value *Old = Constant::getNullValue(Ty);
  if (!IsStore || Ty->getScalarSizeInBits() % 8) {
    Old = B.CreateMaskedLoad(Bytes, Pointer, Alignment, IsTouched,
                             Constant::getNullValue(Bytes));
    Old = B.CreateBitCast(
        B.CreateTrunc(B.CreateBitCast(B.CreateFreeze(Old), Padded), Exact), Ty);
  }
  if (IsStore)
    B.CreateMaskedStore(
        ToBytes(B.CreateSelect(Mask, B.CreateFreeze(Data), Old)), Pointer,
        Alignment, IsTouched);
  else
    I.replaceAllUsesWith(B.CreateSelect(Mask, Old, Data));
  I.eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardMaskedStride(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, accessBytes);
}
