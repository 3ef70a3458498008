//===- WideConversion.cpp - Round a wide integer once ---------------------===//
//
// Stock pass: expand-ir-insts
// Trigger:    A conversion of an integer of over 64 bits. To bfloat it rounds
//             twice, by way of float. And an exponent that is too large runs
//             into the sign.
// Remedy:     Convert the magnitude, cut to the bits of a float with a sticky
//             last one, and select an infinity for one that is too large.
// Upstream:   llvm/llvm-project pull request 200291, for the second
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

/// \p X with \p Kept significant bits, the last of which tells of the rest.
static Value *roundToOdd(IRBuilder<> &B, Value *X, unsigned Kept) {
  Type *Ty = X->getType();
  Value *Zeros = B.CreateBinaryIntrinsic(Intrinsic::ctlz, X, B.getFalse());
  Value *Dropped = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat,
      ConstantInt::get(Ty, Ty->getScalarSizeInBits() - Kept), Zeros);
  Value *One = ConstantInt::get(Ty, 1);
  Value *Mask = B.CreateSub(B.CreateShl(One, Dropped), One);
  Value *Sticky = B.CreateAdd(B.CreateAnd(X, Mask), Mask);
  return B.CreateAnd(B.CreateOr(X, Sticky), B.CreateNot(Mask));
}

static Outcome convertMagnitude(Instruction &I) {
  Type *To = I.getType(), *From = I.getOperand(0)->getType();
  bool IsBFloat = To->getScalarType()->isBFloatTy();
  // Halves are made of floats too.
  unsigned Limit = To->getScalarSizeInBits() <= 32 ? 128 : 1024;
  unsigned Width = From->getScalarSizeInBits();
  if (To->getScalarSizeInBits() > 64 || Width <= (IsBFloat ? 64 : Limit))
    return Outcome::Unchanged;

  IRBuilder<> B(&I);
  Value *X = B.CreateFreeze(I.getOperand(0));
  bool IsSigned = isa<SIToFPInst>(I);
  Value *Size =
      IsSigned ? B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse()) : X;
  Value *Fitting = Width > Limit
                       ? B.CreateTrunc(Size, From->getWithNewBitWidth(Limit))
                       : Size;
  Value *Result =
      B.CreateUIToFP(IsBFloat ? roundToOdd(B, Fitting, 24) : Fitting, To);
  if (Width > Limit)
    Result = B.CreateSelect(B.CreateIsNull(B.CreateLShr(Size, Limit)), Result,
                            ConstantFP::getInfinity(To));
  if (IsSigned)
    Result = B.CreateSelect(B.CreateIsNeg(X), B.CreateFNeg(Result), Result);
  I.replaceAllUsesWith(Result);
  I.eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardWideConversion(Function &, const TargetMachine &) {
  return IRGuard({Instruction::SIToFP, Instruction::UIToFP}, convertMagnitude);
}
