//===- Float.cpp - Floating point on bit patterns -------------------------===//
//
// Rounding to nearest is done by the host. A double has more than twice the
// digits of each narrower format, so a sum, product, quotient or root may be
// rounded to a double first. The other modes are rare, and go through APFloat.
//
//===----------------------------------------------------------------------===//

#include "World/Float.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/bit.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>

using namespace llvm;

namespace quadrille::check {

static const fltSemantics &semanticsOf(Format Kind) {
  constexpr APFloat::Semantics All[] = {APFloat::S_IEEEhalf, APFloat::S_BFloat,
                                        APFloat::S_IEEEsingle,
                                        APFloat::S_IEEEdouble};
  return APFloat::EnumToSemantics(All[unsigned(Kind)]);
}

static RoundingMode modeOf(Rounding Mode) {
  constexpr RoundingMode All[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative, RoundingMode::TowardZero};
  return All[unsigned(Mode)];
}

static APFloat unpack(Float A) {
  return {semanticsOf(A.Kind), APInt(widthOf(A.Kind), A.Bits, false, true)};
}

static Float pack(Format Kind, const APFloat &A) {
  return Float{Kind, A.bitcastToAPInt().getZExtValue()}.quieted();
}

Format formatOf(const Type &Ty) {
  if (Ty.isFloatTy())
    return Format::Single;
  if (Ty.isHalfTy())
    return Format::Half;
  return Ty.isBFloatTy() ? Format::BFloat : Format::Double;
}

double Float::value() const {
  if (Kind == Format::Single)
    return bit_cast<float>(uint32_t(Bits));
  if (Kind == Format::Double)
    return bit_cast<double>(Bits);
  if (Kind == Format::BFloat)
    return bit_cast<float>(uint32_t(Bits << 16));

  // With a half's fields at the low end of a double's, only the bias is off.
  uint64_t Wide = (Bits & signBit()) << 48 | magnitude() << 42;
  if (magnitude() >= exponentMask())
    return bit_cast<double>(Wide | uint64_t(0x7ff) << 52);
  if (magnitude() >= 2 * quietBit())
    return bit_cast<double>(Wide + (uint64_t(1023 - 15) << 52));
  return double(magnitude()) * (isNegative() ? -0x1p-24 : 0x1p-24);
}

/// \p Kind is narrower than \p Wide, which is a double.
static Float narrow(Format Kind, Float Wide, Rounding Mode) {
  Float Zero{Kind, 0};
  uint64_t Sign = Wide.isNegative() ? Zero.signBit() : 0;
  int Fraction = fractionBitsOf(Kind);
  uint64_t Digits = Wide.Bits & (2 * Wide.quietBit() - 1);
  if (Wide.isZero())
    return {Kind, Sign};
  if (Wide.isInfinity() || Wide.isNaN())
    return {Kind, Sign | Zero.exponentMask() | Digits >> (52 - Fraction) |
                      (Wide.isNaN() ? Zero.quietBit() : 0)};

  int Bias = int(Zero.exponentMask() >> (Fraction + 1));
  int Exponent = int(Wide.magnitude() >> 52) - 1023 + Bias;
  Digits |= 2 * Wide.quietBit();
  int Dropped = std::min(52 - Fraction + std::max(1 - Exponent, 0), 63);
  uint64_t Half = uint64_t(1) << (Dropped - 1), Rest = Digits & (2 * Half - 1);
  // The hidden bit adds one to the exponent, and so does a carry.
  uint64_t Magnitude =
      (uint64_t(std::max(Exponent - 1, 0)) << Fraction) + (Digits >> Dropped);

  bool IsOutward = Mode == (Sign ? Rounding::Down : Rounding::Up);
  if (Mode == Rounding::Nearest)
    Magnitude += Rest + (Magnitude & 1) > Half;
  else
    Magnitude += IsOutward && Rest;
  bool MayOverflow = IsOutward || Mode == Rounding::Nearest;
  return {Kind, Sign | std::min(Magnitude, Zero.exponentMask() - !MayOverflow)};
}

Float Float::from(Format Kind, double Value, Rounding Mode) {
  if (Kind == Format::Single && Mode == Rounding::Nearest)
    return {Kind, bit_cast<uint32_t>(float(Value))};
  Float Wide{Format::Double, bit_cast<uint64_t>(Value)};
  return Kind == Format::Double ? Wide.quieted() : narrow(Kind, Wide, Mode);
}

static Float fromInteger(Format Kind, uint64_t Value, bool IsSigned,
                         Rounding Mode) {
  APFloat Result(semanticsOf(Kind));
  Result.convertFromAPInt(APInt(64, Value), IsSigned, modeOf(Mode));
  return pack(Kind, Result);
}

Float Float::fromSigned(Format Kind, int64_t Value, Rounding Mode) {
  return isInt<53>(Value) ? from(Kind, double(Value), Mode)
                          : fromInteger(Kind, Value, true, Mode);
}

Float Float::fromUnsigned(Format Kind, uint64_t Value, Rounding Mode) {
  return isUInt<53>(Value) ? from(Kind, double(Value), Mode)
                           : fromInteger(Kind, Value, false, Mode);
}

Float add(Float A, Float B, Rounding Mode) {
  if (Mode == Rounding::Nearest)
    return Float::from(A.Kind, A.value() + B.value());
  APFloat Result = unpack(A);
  Result.add(unpack(B), modeOf(Mode));
  return pack(A.Kind, Result);
}

Float multiply(Float A, Float B, Rounding Mode) {
  if (Mode == Rounding::Nearest)
    return Float::from(A.Kind, A.value() * B.value());
  APFloat Result = unpack(A);
  Result.multiply(unpack(B), modeOf(Mode));
  return pack(A.Kind, Result);
}

Float divide(Float A, Float B, Rounding Mode) {
  if (Mode == Rounding::Nearest)
    return Float::from(A.Kind, A.value() / B.value());
  APFloat Result = unpack(A);
  Result.divide(unpack(B), modeOf(Mode));
  return pack(A.Kind, Result);
}

/// The sum, with its last bit set if it is inexact. Rounding that to fewer
/// digits is as good as rounding the true sum.
static double sumRoundedToOdd(double A, double B) {
  double Sum = A + B;
  double OfB = Sum - A;
  double Error = (A - (Sum - OfB)) + (B - OfB);
  auto Bits = bit_cast<uint64_t>(Sum);
  if (!std::isfinite(Sum) || Error == 0 || Bits & 1)
    return Sum;
  return bit_cast<double>((Error < 0) == (Sum < 0) ? Bits + 1 : Bits - 1);
}

Float fusedMultiplyAdd(Float A, Float B, Float C, Rounding Mode) {
  if (Mode != Rounding::Nearest) {
    APFloat Result = unpack(A);
    Result.fusedMultiplyAdd(unpack(B), unpack(C), modeOf(Mode));
    return pack(A.Kind, Result);
  }
  if (A.Kind == Format::Double)
    return Float::from(A.Kind, std::fma(A.value(), B.value(), C.value()));
  return Float::from(A.Kind, sumRoundedToOdd(A.value() * B.value(), C.value()));
}

Float scale(Float A, int Exponent, Rounding Mode) {
  if (A.Kind == Format::Double)
    return pack(A.Kind, scalbn(unpack(A), Exponent, modeOf(Mode)));
  // Enough to take any narrower value out of range, and none out of a double's.
  constexpr int Limit = 400;
  return Float::from(
      A.Kind, std::ldexp(A.value(), std::clamp(Exponent, -Limit, Limit)), Mode);
}

/// Reduces the angle exactly, so that each quarter turn gives 0 or 1.
static double sineOfTurns(double Turns, int QuartersAhead) {
  if (!std::isfinite(Turns))
    return NAN;
  if (Turns == 0 && !QuartersAhead)
    return Turns;
  int Quarters = 0;
  double Angle = std::remquo(Turns, 0.25, &Quarters) * 2 * numbers::pi;
  Quarters += QuartersAhead;
  double Result = Quarters & 1 ? std::cos(Angle) : std::sin(Angle);
  return Result == 0 ? 0 : Quarters & 2 ? -Result : Result;
}

static double evaluate(Approximation Function, double X) {
  switch (Function) {
  case Approximation::Reciprocal:
    return 1 / X;
  case Approximation::Root:
    return std::sqrt(X);
  case Approximation::ReciprocalRoot:
    return double(1 / std::sqrt(static_cast<long double>(X)));
  case Approximation::Exp2:
    return std::exp2(X);
  case Approximation::Log2:
    return std::log2(X);
  case Approximation::SineOfTurns:
    return sineOfTurns(X, 0);
  case Approximation::CosineOfTurns:
    return sineOfTurns(X, 1);
  }
  llvm_unreachable("each function has a case");
}

Float approximate(Approximation Function, Float A) {
  return Float::from(A.Kind, evaluate(Function, A.value()));
}

} // namespace quadrille::check
