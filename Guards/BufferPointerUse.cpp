//===- BufferPointerUse.cpp - Uses that the lowering has no case for ------===//
//
// Stock pass: amdgpu-lower-buffer-fat-pointers
// Trigger:    A prefetch or a lane read of a buffer pointer, or an exchange of
//             a pointer through one. It leaves a call that is invalid or that
//             crashes the IRTranslator.
// Remedy:     Drop the prefetch, and do the others on integers.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Type *getIntegerFor(const Instruction &I) {
  return IntegerType::get(I.getContext(),
                          I.getDataLayout().getTypeSizeInBits(I.getType()));
}

static Value *exchangeIntegers(AtomicRMWInst &Exchange, IRBuilderBase &B) {
  Value *New =
      B.CreatePtrToInt(Exchange.getValOperand(), getIntegerFor(Exchange));
  Instruction *Old = B.Insert(Exchange.clone());
  Old->setOperand(1, New);
  Old->mutateType(New->getType());
  return Old;
}

static Value *readDwords(IntrinsicInst &Read, IRBuilderBase &B) {
  Type *Integer = getIntegerFor(Read);
  Type *Dwords =
      FixedVectorType::get(B.getInt32Ty(), Integer->getIntegerBitWidth() / 32);
  SmallVector<Value *, 2> Args(Read.args());
  Args[0] = B.CreateBitCast(B.CreatePtrToInt(Args[0], Integer), Dwords);
  return B.CreateBitCast(B.CreateIntrinsic(Dwords, Read.getIntrinsicID(), Args),
                         Integer);
}

static Outcome rewriteUse(Instruction &I) {
  IntrinsicInst *Call =
      matchIntrinsic(&I, {Intrinsic::amdgcn_readfirstlane,
                          Intrinsic::amdgcn_readlane, Intrinsic::prefetch});
  auto *Exchange = dyn_cast<AtomicRMWInst>(&I);
  if ((!Call && !(Exchange && I.getType()->isPointerTy())) ||
      !isBufferPointer(I.getOperand(0)->getType()) || I.getType()->isVectorTy())
    return Outcome::Unchanged;
  if (!I.getType()->isVoidTy()) {
    IRBuilder<> B(&I);
    Value *Bits = Call ? readDwords(*Call, B) : exchangeIntegers(*Exchange, B);
    I.replaceAllUsesWith(B.CreateIntToPtr(Bits, I.getType()));
  }
  I.eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardBufferPointerUse(Function &, const TargetMachine &) {
  return IRGuard({Instruction::AtomicRMW, Instruction::Call}, rewriteUse);
}
