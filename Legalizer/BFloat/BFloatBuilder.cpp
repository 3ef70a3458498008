//===- BFloatBuilder.cpp - Exact arithmetic on bfloat, in IR --------------===//

#include "BFloatBuilder.h"
#include <cmath>

using namespace llvm;
using namespace quadrille;

static constexpr unsigned FractionBits = 7;
static constexpr uint64_t SignBit = 0x8000, Infinity = 0x7F80, QuietBit = 0x40;
/// The exponents of the least normal bfloat, and of the least denormal one.
static constexpr int LeastNormal = -126, LeastDenormal = -133;
/// How many more bits of fraction a float and a double have.
static constexpr unsigned FloatExtra = 16, DoubleExtra = 45;
/// How much greater the bias of a double's exponent is.
static constexpr int ExtraBias = 1023 - 127;

static Constant *integerLike(const Value *V, uint64_t Bits) {
  return ConstantInt::get(V->getType(), Bits);
}

static Constant *powerOfTwoLike(const Value *V, int Exponent) {
  return ConstantFP::get(V->getType(), std::ldexp(1.0, Exponent));
}

BFloatBuilder::BFloatBuilder(Instruction &Before, bool HasConversion)
    : IRBuilder(&Before), HasConversion(HasConversion) {
  const Function &F = *Before.getFunction();
  Working = F.getDenormalMode(APFloat::IEEEsingle()) ==
                    F.getDenormalMode(APFloat::BFloat())
                ? getFloatTy()
                : getDoubleTy();
}

Value *BFloatBuilder::bitsOf(Value *V) {
  return CreateBitCast(V,
                       like(V, getIntNTy(V->getType()->getScalarSizeInBits())));
}

Value *BFloatBuilder::fromBits(Value *Bits) {
  return CreateBitCast(CreateTrunc(Bits, like(Bits, getInt16Ty())),
                       like(Bits, getBFloatTy()));
}

Value *BFloatBuilder::toFloat(Value *BFloat) {
  Value *Bits = CreateZExt(bitsOf(BFloat), like(BFloat, getInt32Ty()));
  return CreateBitCast(CreateShl(Bits, FloatExtra), like(BFloat, getFloatTy()));
}

Value *BFloatBuilder::toDouble(Value *BFloat) {
  Type *Double = like(BFloat, getDoubleTy());
  if (Working->isFloatTy())
    return CreateFPExt(toFloat(BFloat), Double);

  // Copy the sign, exponent and fraction into a double, so that a denormal
  // stays one. A multiply then corrects for the different bias of the exponent.
  Value *Bits = CreateZExt(bitsOf(BFloat), like(BFloat, getInt64Ty()));
  Value *Magnitude = CreateAnd(Bits, SignBit - 1);
  Value *Fields =
      CreateSelect(CreateICmpULT(Magnitude, integerLike(Bits, Infinity)),
                   Magnitude, CreateOr(Magnitude, 0x7FF << FractionBits));
  Value *Small =
      CreateBitCast(CreateOr(CreateShl(CreateAnd(Bits, SignBit), 64 - 16),
                             CreateShl(Fields, DoubleExtra)),
                    Double);
  return CreateFMul(Small, powerOfTwoLike(Small, ExtraBias));
}

Value *BFloatBuilder::widen(Value *BFloat) {
  return Working->isFloatTy() ? toFloat(BFloat) : toDouble(BFloat);
}

/// Shifts right, and rounds to nearest, ties to even.
Value *BFloatBuilder::dropBits(Value *Bits, unsigned Count) {
  Value *IsOdd = CreateAnd(CreateLShr(Bits, Count), 1);
  Value *JustUnderHalf =
      integerLike(Bits, maskTrailingOnes<uint64_t>(Count - 1));
  return CreateLShr(CreateAdd(Bits, CreateAdd(IsOdd, JustUnderHalf)), Count);
}

Value *BFloatBuilder::narrowFloat(Value *Float) {
  if (HasConversion)
    return CreateFPTrunc(Float, like(Float, getBFloatTy()));
  Value *Bits = bitsOf(Float);
  Value *Rounded = dropBits(Bits, FloatExtra);
  // Rounding could carry a NaN into infinity, or drop all of its payload.
  Value *Quiet = CreateOr(CreateLShr(Bits, FloatExtra), QuietBit);
  return fromBits(CreateSelect(CreateFCmpUNO(Float, Float), Quiet, Rounded));
}

Value *BFloatBuilder::narrowDouble(Value *Double) {
  Type *Dword = like(Double, getInt32Ty());
  Value *Magnitude = CreateUnaryIntrinsic(Intrinsic::fabs, Double);
  Value *Bits = bitsOf(Magnitude);

  Value *Normal = CreateTrunc(dropBits(Bits, DoubleExtra), Dword);
  Normal = CreateSub(Normal, integerLike(Normal, ExtraBias << FractionBits));
  Normal = CreateBinaryIntrinsic(Intrinsic::umin, Normal,
                                 integerLike(Normal, Infinity));
  // The lowest bit of this sum is worth the least denormal bfloat, so the add
  // does the rounding.
  Value *Sum =
      CreateFAdd(Magnitude, powerOfTwoLike(Double, LeastDenormal + 52));
  Value *Denormal = CreateTrunc(bitsOf(Sum), Dword);
  Value *IsDenormal =
      CreateFCmpOLT(Magnitude, powerOfTwoLike(Double, LeastNormal));
  Value *Rounded = CreateSelect(IsDenormal, Denormal, Normal);

  Value *Payload = CreateTrunc(CreateLShr(Bits, DoubleExtra), Dword);
  Value *Quiet = CreateOr(CreateAnd(Payload, SignBit - 1), QuietBit);
  Value *Result = CreateSelect(CreateFCmpUNO(Double, Double), Quiet, Rounded);
  Value *Top = CreateTrunc(CreateLShr(bitsOf(Double), 64 - 16), Dword);
  return fromBits(CreateOr(Result, CreateAnd(Top, SignBit)));
}

Value *BFloatBuilder::narrow(Value *Wide) {
  return Wide->getType()->getScalarType()->isFloatTy() ? narrowFloat(Wide)
                                                       : narrowDouble(Wide);
}

// With x = a * 2^i and y = b * 2^j, this is (a * 2^(i - j) mod b) * 2^j.
Value *BFloatBuilder::remainder(Value *X, Value *Y) {
  Type *Dword = like(X, getInt32Ty());
  Value *One = ConstantInt::get(Dword, 1);
  // The exponent counts from that of the least denormal.
  auto Split = [&](Value *V) {
    Value *Magnitude = CreateAnd(CreateZExt(bitsOf(V), Dword), SignBit - 1);
    Value *Exponent = CreateBinaryIntrinsic(
        Intrinsic::usub_sat, CreateLShr(Magnitude, FractionBits), One);
    return std::pair(CreateSub(Magnitude, CreateShl(Exponent, FractionBits)),
                     Exponent);
  };
  auto [A, I] = Split(X);
  auto [B, J] = Split(Y);
  Value *Divisor = CreateBinaryIntrinsic(Intrinsic::umax, B, One);
  Value *Distance = CreateBinaryIntrinsic(Intrinsic::usub_sat, I, J);

  // Each factor has 8 bits, so that no product leaves a dword.
  auto Square = [&](Value *V) { return CreateMul(V, V); };
  Value *Root = CreateURem(CreateShl(One, CreateLShr(Distance, 3)), Divisor);
  Value *Power = Square(CreateURem(Square(Square(Root)), Divisor));
  Value *Scaled = CreateShl(A, CreateAnd(Distance, 7));
  Value *Rest = CreateURem(CreateMul(Power, Scaled), Divisor);

  Value *WideX = toDouble(X), *WideY = toDouble(Y);
  Type *Double = WideX->getType();
  Value *Result =
      CreateLdexp(CreateUIToFP(Rest, Double),
                  CreateAdd(J, ConstantInt::getSigned(Dword, LeastDenormal)));
  Value *SizeX = CreateUnaryIntrinsic(Intrinsic::fabs, WideX);
  Value *SizeY = CreateUnaryIntrinsic(Intrinsic::fabs, WideY);
  Result = CreateSelect(CreateFCmpOLT(SizeX, SizeY), SizeX, Result);
  Value *IsFinite = CreateFCmpOLT(SizeX, ConstantFP::getInfinity(Double));
  Value *IsNonzero = CreateFCmpOGT(SizeY, ConstantFP::getZero(Double));
  Result = CreateSelect(CreateAnd(IsFinite, IsNonzero), Result,
                        ConstantFP::getQNaN(Double));
  return narrow(CreateCopySign(Result, WideX));
}

Value *BFloatBuilder::binary(Instruction::BinaryOps Opcode, Value *X, Value *Y,
                             FMFSource Flags) {
  if (Opcode == Instruction::FRem)
    return remainder(X, Y);
  // A float has enough bits that rounding twice changes none of these results.
  Value *Left = widen(X), *Right = widen(Y);
  Value *Result = CreateBinOpFMF(Opcode, Left, Right, Flags);
  keepDoubleExact(Result);
  return narrow(Result);
}

// The target approximates a double by Newton's method, with no care for the
// sign of a zero or for an infinity.
void BFloatBuilder::keepDoubleExact(Value *Result) {
  if (auto *I = dyn_cast<Instruction>(Result);
      isa_and_nonnull<FPMathOperator>(I) &&
      I->getType()->getScalarType()->isDoubleTy())
    I->setHasApproxFunc(false);
}

// The product is exact in a double. Of the two doubles around an inexact sum
// this takes the odd one, and rounding that gives what one rounding would have.
Value *BFloatBuilder::fusedMultiplyAdd(Value *X, Value *Y, Value *Z) {
  Value *Left = toDouble(X), *Right = toDouble(Y), *Addend = toDouble(Z);
  Value *Product = CreateFMul(Left, Right);
  Value *Sum = CreateFAdd(Product, Addend);

  // Knuth's two-sum, which gives a NaN unless the sum is finite.
  Value *AddendPart = CreateFSub(Sum, Product);
  Value *ProductError = CreateFSub(Product, CreateFSub(Sum, AddendPart));
  Value *Error = CreateFAdd(ProductError, CreateFSub(Addend, AddendPart));

  Value *Bits = bitsOf(Sum), *Zero = ConstantFP::getZero(Sum->getType());
  Value *Overshot = CreateFCmpOLT(CreateFMul(Error, Sum), Zero);
  Value *Truncated = CreateSub(Bits, CreateZExt(Overshot, Bits->getType()));
  Value *IsInexact = CreateZExt(CreateFCmpONE(Error, Zero), Bits->getType());
  return narrow(CreateBitCast(CreateOr(Truncated, IsInexact), Sum->getType()));
}
