//===- MaskedStride.cpp - The elements of a vector have no padding --------===//
//
// Stock pass: scalarize-masked-mem-intrin
// Trigger:    A masked load or store of elements such as i24 or i1. It steps
//             through them as through an array, with padding.
// Remedy:     Gather or scatter them. Elements that are no whole bytes are an
//             error.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Outcome addressElements(Instruction &I) {
  IntrinsicInst *Call =
      matchIntrinsic(&I, {Intrinsic::masked_load, Intrinsic::masked_store});
  if (!Call)
    return Outcome::Unchanged;
  bool IsStore = I.getType()->isVoidTy();
  auto *Ty = dyn_cast<FixedVectorType>(
      IsStore ? Call->getArgOperand(0)->getType() : I.getType());
  const DataLayout &DL = I.getDataLayout();
  uint64_t Bits = Ty ? DL.getTypeSizeInBits(Ty->getElementType()) : 0;
  if (!Ty || Bits == DL.getTypeAllocSizeInBits(Ty->getElementType()))
    return Outcome::Unchanged;
  unsigned PointerAt = IsStore;
  Value *Mask = Call->getArgOperand(PointerAt + 1);
  // Those become a plain access, or none.
  if (auto *K = dyn_cast<Constant>(Mask);
      K && (K->isAllOnesValue() || K->isNullValue()))
    return Outcome::Unchanged;
  if (Bits % 8) {
    I.getContext().diagnose(DiagnosticInfoUnsupported(
        *I.getFunction(), "a masked access needs elements of whole bytes",
        I.getDebugLoc()));
    return Outcome::Unchanged;
  }

  IRBuilder<> B(&I);
  SmallVector<Constant *> Offsets;
  for (unsigned Index : seq(Ty->getNumElements()))
    Offsets.push_back(B.getInt32(Index * Bits / 8));
  Value *Pointers = B.CreatePtrAdd(Call->getArgOperand(PointerAt),
                                   ConstantVector::get(Offsets));
  Align Each =
      commonAlignment(Call->getParamAlign(PointerAt).valueOrOne(), Bits / 8);
  if (IsStore)
    B.CreateMaskedScatter(Call->getArgOperand(0), Pointers, Each, Mask);
  else
    I.replaceAllUsesWith(
        B.CreateMaskedGather(Ty, Pointers, Each, Mask, Call->getArgOperand(2)));
  I.eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardMaskedStride(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, addressElements);
}
