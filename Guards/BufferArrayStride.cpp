//===- BufferArrayStride.cpp - Keep the padding of an array ---------------===//
//
// Stock pass: amdgpu-lower-buffer-fat-pointers
// Trigger:    A load or a store, through a buffer pointer, of an array whose
//             elements have padding. It steps by their size without the
//             padding.
//             And an aggregate that holds a buffer pointer, which it lays out
//             with an i160 in that place.
// Remedy:     Load or store each element by itself.
//             Count the size of such a slot, and offsets into it, in bytes.
// Upstream:   llvm/llvm-project pull request 218973, for the second
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static bool hasPart(Type *Ty, function_ref<bool(Type *)> Matches) {
  SmallVector<Type *> Work = {Ty};
  while (!Work.empty()) {
    Type *Part = Work.pop_back_val();
    if (Matches(Part))
      return true;
    if (Part->isAggregateType())
      append_range(Work, Part->subtypes());
  }
  return false;
}

static bool needsSplit(const Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  auto HasPaddedElements = [&](Type *Ty) {
    return Ty->isArrayTy() &&
           DL.getTypeStoreSize(Ty->getArrayElementType()) !=
               DL.getTypeAllocSize(Ty->getArrayElementType());
  };
  Type *Ty = getLoadStoreType(&I);
  return Ty->isAggregateType() &&
         (hasPart(Ty, isBufferPointer) ||
          (isBufferPointer(getLoadStorePointerOperand(&I)->getType()) &&
           hasPart(Ty, HasPaddedElements)));
}

/// Replaces \p Access with one for each member, and adds those to \p Parts.
static void split(Instruction &Access, SmallVectorImpl<Instruction *> &Parts) {
  IRBuilder<> B(&Access);
  Type *Ty = getLoadStoreType(&Access);
  auto *Store = dyn_cast<StoreInst>(&Access);
  Value *Loaded = PoisonValue::get(Ty);
  unsigned Count =
      Ty->isArrayTy() ? Ty->getArrayNumElements() : Ty->getStructNumElements();
  for (unsigned Index : seq(Count)) {
    uint64_t Offset = Access.getDataLayout().getIndexedOffsetInType(
        Ty, {B.getInt32(0), B.getInt32(Index)});
    Value *Pointer = getLoadStorePointerOperand(&Access);
    if (Offset)
      Pointer = B.CreatePtrAdd(Pointer, B.getInt32(Offset));
    Align Alignment = commonAlignment(getLoadStoreAlignment(&Access), Offset);
    if (Store) {
      Parts.push_back(B.CreateAlignedStore(
          B.CreateExtractValue(Store->getValueOperand(), Index), Pointer,
          Alignment, Access.isVolatile()));
    } else {
      Parts.push_back(
          B.CreateAlignedLoad(ExtractValueInst::getIndexedType(Ty, Index),
                              Pointer, Alignment, Access.isVolatile()));
      Loaded = B.CreateInsertValue(Loaded, Parts.back(), Index);
    }
    Parts.back()->copyMetadata(
        Access, {LLVMContext::MD_nontemporal, LLVMContext::MD_invariant_load});
  }
  if (!Store)
    Access.replaceAllUsesWith(Loaded);
  Access.eraseFromParent();
}

static Outcome splitPaddedArrays(Instruction &I) {
  if (!needsSplit(I))
    return Outcome::Unchanged;
  SmallVector<Instruction *> Work = {&I};
  while (!Work.empty())
    if (Instruction *Access = Work.pop_back_val(); needsSplit(*Access))
      split(*Access, Work);
  return Outcome::Erased;
}

static Outcome countInBytes(GetElementPtrInst &Address) {
  if (!hasPart(Address.getSourceElementType(), isBufferPointer))
    return Outcome::Unchanged;
  IRBuilder<> B(&Address);
  Value *Offset = emitGEPOffset(&B, Address.getDataLayout(), &Address);
  Address.replaceAllUsesWith(B.CreatePtrAdd(Address.getPointerOperand(), Offset,
                                            "", Address.getNoWrapFlags()));
  Address.eraseFromParent();
  return Outcome::Erased;
}

static Outcome countInBytes(AllocaInst &Slot) {
  if (!hasPart(Slot.getAllocatedType(), isBufferPointer))
    return Outcome::Unchanged;
  uint64_t Bytes =
      Slot.getDataLayout().getTypeAllocSize(Slot.getAllocatedType());
  Slot.setAllocatedType(
      ArrayType::get(Type::getInt8Ty(Slot.getContext()), Bytes));
  return Outcome::Changed;
}

static Outcome keepLayout(Instruction &I) {
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return countInBytes(*Address);
  if (auto *Slot = dyn_cast<AllocaInst>(&I))
    return countInBytes(*Slot);
  return splitPaddedArrays(I);
}

IRGuard quadrille::guardBufferArrayStride(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Load, Instruction::Store,
                  Instruction::GetElementPtr, Instruction::Alloca},
                 keepLayout);
}
