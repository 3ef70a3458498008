//===- Arithmetic.cpp - Operations that the target lacks ------------------===//

#include "Expansions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace quadrille;

bool quadrille::expandExponentType(IntrinsicInst &Frexp) {
  Type *Fraction = Frexp.getArgOperand(0)->getType();
  Type *Wanted = Frexp.getType()->getStructElementType(1);
  unsigned Width = Wanted->getScalarSizeInBits();
  if (Width == 32 || (Width == 16 && Fraction->getScalarType()->isHalfTy()))
    return false;
  IRBuilder<> B(&Frexp);
  Value *Parts = B.CreateIntrinsic(Intrinsic::frexp,
                                   {Fraction, Wanted->getWithNewBitWidth(32)},
                                   {Frexp.getArgOperand(0)});
  Value *Exponent = B.CreateSExtOrTrunc(B.CreateExtractValue(Parts, 1), Wanted);
  Value *Result = B.CreateInsertValue(PoisonValue::get(Frexp.getType()),
                                      B.CreateExtractValue(Parts, 0), 0);
  return replaceInstruction(Frexp, B.CreateInsertValue(Result, Exponent, 1));
}

bool quadrille::expandFixedPointDivision(IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  bool IsSigned = ID == Intrinsic::sdiv_fix || ID == Intrinsic::sdiv_fix_sat;
  Type *Ty = Call.getType();
  unsigned Width = Ty->getScalarSizeInBits();
  uint64_t Scale = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  // One more bit holds the least value divided by -1.
  unsigned Needed =
      std::max<unsigned>(PowerOf2Ceil(Width + Scale + IsSigned), 32);
  if (Needed > 64 && Ty->isVectorTy())
    return false;

  IRBuilder<> B(&Call);
  Type *Wide = Ty->getWithNewBitWidth(Needed);
  Value *X = B.CreateShl(B.CreateIntCast(Call.getArgOperand(0), Wide, IsSigned),
                         Scale);
  Value *Y = B.CreateIntCast(Call.getArgOperand(1), Wide, IsSigned);
  Value *Quotient = IsSigned ? B.CreateSDiv(X, Y) : B.CreateUDiv(X, Y);
  Value *Result = Quotient;
  // Any rounding is allowed. This is SelectionDAG's, toward minus infinity.
  if (IsSigned) {
    Value *IsInexact = B.CreateICmpNE(B.CreateMul(Quotient, Y), X);
    Value *IsAbove = B.CreateAnd(IsInexact, B.CreateIsNeg(B.CreateXor(X, Y)));
    Result = B.CreateAdd(Quotient, B.CreateSExt(IsAbove, Wide));
  }
  auto Bound = [&](Intrinsic::ID How, const APInt &Limit) {
    Result =
        B.CreateBinaryIntrinsic(How, Result, ConstantInt::get(Wide, Limit));
  };
  if (ID == Intrinsic::sdiv_fix_sat) {
    Bound(Intrinsic::smin, APInt::getSignedMaxValue(Width).sext(Needed));
    Bound(Intrinsic::smax, APInt::getSignedMinValue(Width).sext(Needed));
  } else if (ID == Intrinsic::udiv_fix_sat) {
    Bound(Intrinsic::umin, APInt::getLowBitsSet(Needed, Width));
  }
  replaceInstruction(Call, B.CreateTrunc(Result, Ty));
  // LLVM has expanded its own wide divisions by now.
  if (auto *Division = dyn_cast<BinaryOperator>(Quotient);
      Division && Needed > 64)
    expandDivision(Division);
  return true;
}

bool quadrille::expandRemainder(BinaryOperator &Remainder) {
  Type *Ty = Remainder.getType();
  Value *X = Remainder.getOperand(0), *Y = Remainder.getOperand(1);
  IRBuilder<> B(&Remainder);
  // The combiner never ends on one of two bits.
  if (Ty->getScalarSizeInBits() <= 2) {
    Type *Wide = Ty->getWithNewBitWidth(32);
    return replaceInstruction(
        Remainder,
        B.CreateTrunc(
            B.CreateSRem(B.CreateSExt(X, Wide), B.CreateSExt(Y, Wide)), Ty));
  }
  // LLVM has expanded the wide ones, but for those by a power of two.
  if (Ty->getScalarSizeInBits() <= 64)
    return false;
  X = B.CreateFreeze(X);
  return replaceInstruction(Remainder,
                            B.CreateSub(X, B.CreateMul(B.CreateSDiv(X, Y), Y)));
}

bool quadrille::expandCompress(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  Value *Result = Call.getArgOperand(2), *Count = B.getInt32(0);
  // No index is past the one of the element itself.
  for (unsigned Index :
       seq(cast<FixedVectorType>(Call.getType())->getNumElements())) {
    Value *IsTaken = B.CreateExtractElement(Call.getArgOperand(1), Index);
    Value *Element = B.CreateExtractElement(Call.getArgOperand(0), Index);
    Result = B.CreateSelect(
        IsTaken, B.CreateInsertElement(Result, Element, Count), Result);
    Count = B.CreateAdd(Count, B.CreateZExt(IsTaken, B.getInt32Ty()));
  }
  return replaceInstruction(Call, Result);
}
