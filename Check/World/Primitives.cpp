//===- Primitives.cpp - The ISA's functions of floats ---------------------===//

#include "World/Primitives.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::isa;

static Float single(double Value) { return Float::from(Format::Single, Value); }
static Float infinity(Format Kind) {
  return {Kind, Float{Kind, 0}.exponentMask()};
}
static Float defaultNaN(Format Kind) {
  Float Infinity = infinity(Kind);
  return {Kind, Infinity.Bits | Infinity.signBit() | Infinity.quietBit()};
}
static bool isFinite(Float A) { return A.magnitude() < A.exponentMask(); }
static int biasedExponent(Float A) {
  return int(A.magnitude() >> fractionBitsOf(A.Kind));
}
static int biasOf(Format Kind) { return biasedExponent(infinity(Kind)) / 2; }

CubeFace isa::cubeFace(Float X, Float Y, Float Z) {
  for (Float *Input : {&X, &Y, &Z})
    if (Input->isSignaling())
      *Input = Input->quieted();
  auto Covers = [](Float A, Float B) {
    return std::abs(A.value()) >= std::abs(B.value());
  };
  if (Covers(Z, X) && Covers(Z, Y)) {
    bool Back = Z.value() < 0;
    return {single(4 + Back), Back ? X.negated() : X, Y.negated(), add(Z, Z)};
  }
  if (Covers(Y, X)) {
    bool Back = Y.value() < 0;
    return {single(2 + Back), X, Back ? Z.negated() : Z, add(Y, Y)};
  }
  bool Back = X.value() < 0;
  return {single(Back), Back ? Z : Z.negated(), Y.negated(), add(X, X)};
}

//===--- Division ---------------------------------------------------------===//
//
// AMD's pseudocode for these three does not add up to a division: it scales a
// huge denominator further up, scales the quotient back by half as many bits
// and only upward, and looks for overflow in the wrong operand. Here they are
// as they have to be for the documented sequence to round correctly.

static int divisionScale(Format Kind) {
  return Kind == Format::Double ? 128 : 64;
}

ScaledOperand isa::divScale(Float Chosen, Float Denominator, Float Numerator) {
  Format Kind = Chosen.Kind;
  if (Numerator.isZero() || Denominator.isZero())
    return {defaultNaN(Kind), false};

  int Step = divisionScale(Kind);
  auto Only = [&](Float Which, int By) {
    return ScaledOperand{Chosen.Bits == Which.Bits ? scale(Chosen, By) : Chosen,
                         true};
  };
  int Gap = biasedExponent(Numerator) - biasedExponent(Denominator);
  if (Gap >= (Kind == Format::Double ? 768 : 96))
    return Only(Denominator, Step);
  if (Denominator.isDenormal())
    return {scale(Chosen, Step), false};

  bool IsQuotientTiny = !biasedExponent(divide(Numerator, Denominator));
  if (divide(Float::from(Kind, 1), Denominator).isDenormal())
    return IsQuotientTiny ? Only(Denominator, -Step)
                          : ScaledOperand{scale(Chosen, -Step), false};
  if (IsQuotientTiny)
    return Only(Numerator, Step);
  if (biasedExponent(Numerator) <= (Kind == Format::Double ? 53 : 23))
    return {scale(Chosen, Step), false};
  return {Chosen, false};
}

Float isa::divFmas(Float A, Float B, Float C, bool Flag, Rounding Mode) {
  Float Plain = fusedMultiplyAdd(A, B, C, Mode);
  if (!Flag || !isFinite(Plain) || Plain.isZero())
    return Plain;
  int Step = divisionScale(C.Kind);
  if (biasedExponent(C) > biasOf(C.Kind))
    return scale(Plain, Step, Mode);

  // A denormal quotient is rounded only once. Rounding to odd in a much wider
  // format keeps all that the last rounding needs.
  bool LosesBits;
  auto Widen = [&](Float X) {
    APFloat Wide(X.value());
    Wide.convert(APFloat::IEEEquad(), APFloat::rmTowardZero, &LosesBits);
    return Wide;
  };
  APFloat Sum = Widen(A);
  if (Sum.fusedMultiplyAdd(Widen(B), Widen(C), APFloat::rmTowardZero) &
      APFloat::opInexact)
    Sum = APFloat(APFloat::IEEEquad(), Sum.bitcastToAPInt() | 1);
  Sum = scalbn(Sum, -Step, APFloat::rmTowardZero);
  constexpr RoundingMode Modes[] = {
      APFloat::rmNearestTiesToEven, APFloat::rmTowardPositive,
      APFloat::rmTowardNegative, APFloat::rmTowardZero};
  Sum.convert(C.Kind == Format::Double ? APFloat::IEEEdouble()
                                       : APFloat::IEEEsingle(),
              Modes[unsigned(Mode)], &LosesBits);
  return {C.Kind, Sum.bitcastToAPInt().getZExtValue()};
}

Float isa::divFixup(Float Quotient, Float Denominator, Float Numerator) {
  Format Kind = Quotient.Kind;
  if (Numerator.isNaN())
    return Numerator.quieted();
  if (Denominator.isNaN())
    return Denominator.quieted();
  if ((Numerator.isZero() && Denominator.isZero()) ||
      (Numerator.isInfinity() && Denominator.isInfinity()))
    return defaultNaN(Kind);

  int Gap = biasedExponent(Numerator) - biasedExponent(Denominator);
  Float Size = Quotient.absolute();
  if (Denominator.isInfinity() || Numerator.isZero() ||
      Gap < -biasOf(Kind) - int(fractionBitsOf(Kind)))
    Size.Bits = 0;
  else if (Denominator.isZero() || Numerator.isInfinity() || Size.isNaN())
    Size = infinity(Kind);
  return Numerator.isNegative() == Denominator.isNegative() ? Size
                                                            : Size.negated();
}

//===--- Parts of a float -------------------------------------------------===//

Float isa::trigPreop(Float A, uint32_t Segment) {
  // The first 1201 bits after the point.
  static constexpr uint64_t TwoOverPi[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
      0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
      0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
      0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
      0x56033046fc7b0000};
  int Exponent = biasedExponent(A);
  int First = int(Segment % 32) * 53 + std::max(Exponent - 1077, 0);
  uint64_t Bits = 0;
  for (unsigned At = First, End = At + 53; At != End; ++At)
    Bits =
        Bits << 1 | (At < 1201 && (TwoOverPi[At / 64] >> (63 - At % 64) & 1));
  return scale(Float::fromUnsigned(Format::Double, Bits),
               (Exponent >= 1968 ? 128 : 0) - 53 - First, Rounding::TowardZero);
}

Float isa::fract(Float A) {
  Float Rest = add(A, Float::from(A.Kind, -std::floor(A.value())));
  if (!Rest.isNaN())
    Rest.Bits = std::min(Rest.Bits, Float::from(A.Kind, 1).Bits - 1);
  return Rest;
}

Float isa::frexpMantissa(Float A) {
  int Exponent;
  return isFinite(A) ? Float::from(A.Kind, std::frexp(A.value(), &Exponent))
                     : A.quieted();
}

int isa::frexpExponent(Float A) {
  int Exponent = 0;
  if (isFinite(A))
    std::frexp(A.value(), &Exponent);
  return Exponent;
}

bool isa::isInClass(Float A, uint32_t Mask) {
  if (A.isNaN())
    return Mask & (A.isSignaling() ? fcSNan : fcQNan);
  FPClassTest Class = A.isInfinity()   ? fcInf
                      : A.isZero()     ? fcZero
                      : A.isDenormal() ? fcSubnormal
                                       : fcNormal;
  return Mask & unsigned(Class & (A.isNegative() ? fcNegative : fcPositive));
}

//===--- Products and choices ---------------------------------------------===//

Float isa::legacyMultiply(Float A, Float B, Rounding Mode) {
  return A.isZero() || B.isZero() ? Float{A.Kind, 0} : multiply(A, B, Mode);
}

Float isa::legacyMultiplyAdd(Float A, Float B, Float C, Rounding Mode) {
  return A.isZero() || B.isZero() ? add({A.Kind, 0}, C, Mode)
                                  : fusedMultiplyAdd(A, B, C, Mode);
}

static Float choose(Float A, Float B, NaNRule Rule, bool WantsLess) {
  if (A.isNaN() || B.isNaN()) {
    auto Wins = [&](Float X) {
      return Rule == NaNRule::Keep
                 ? X.isNaN()
                 : Rule == NaNRule::KeepSignaling && X.isSignaling();
    };
    return (Wins(A) || (!Wins(B) && !A.isNaN()) ? A : B).quieted();
  }
  auto Rank = [](Float X) {
    return int64_t(X.isNegative() ? ~X.magnitude() : X.magnitude());
  };
  return (Rank(A) < Rank(B)) == WantsLess ? A : B;
}

Float isa::minimum(Float A, Float B, NaNRule Rule) {
  return choose(A, B, Rule, true);
}

Float isa::maximum(Float A, Float B, NaNRule Rule) {
  return choose(A, B, Rule, false);
}

Float isa::median(Float A, Float B, Float C, NaNRule Rule) {
  if (A.isNaN() || B.isNaN() || C.isNaN())
    return minimum(minimum(A, B, Rule), C, Rule);
  // The first that equals the greatest is dropped, and here zeros are equal.
  double Most = maximum(maximum(A, B, Rule), C, Rule).value();
  if (A.value() == Most)
    return maximum(B, C, Rule);
  return maximum(A, B.value() == Most ? C : B, Rule);
}

//===--- Conversions ------------------------------------------------------===//

static double saturate(Float A, double Least, double Most) {
  return A.isNaN() ? 0 : std::clamp(A.value(), Least, Most);
}

int32_t isa::toSigned(Float A, unsigned Width) {
  return int32_t(saturate(A, double(minIntN(Width)), double(maxIntN(Width))));
}

uint32_t isa::toUnsigned(Float A, unsigned Width) {
  return uint32_t(saturate(A, 0, double(maxUIntN(Width))));
}

uint16_t isa::toSignedNorm16(Float A) {
  return uint16_t(std::lrint(saturate(A, -1, 1) * 32767));
}

uint16_t isa::toUnsignedNorm16(Float A) {
  return uint16_t(std::lrint(saturate(A, 0, 1) * 65535));
}

uint32_t isa::packTowardZero(Float Low, Float High) {
  return Low.to(Format::Half, Rounding::TowardZero).Bits |
         High.to(Format::Half, Rounding::TowardZero).Bits << 16;
}

uint32_t isa::packSigned16(int32_t Low, int32_t High) {
  auto Narrow = [](int32_t X) -> uint32_t {
    return uint16_t(std::clamp(X, -0x8000, 0x7fff));
  };
  return Narrow(Low) | Narrow(High) << 16;
}

uint32_t isa::packUnsigned16(uint32_t Low, uint32_t High) {
  return std::min(Low, 0xffffu) | std::min(High, 0xffffu) << 16;
}

uint32_t isa::packByte(Float A, uint32_t Byte, uint32_t Into) {
  unsigned Shift = Byte % 4 * 8;
  auto Value = uint32_t(std::lrint(saturate(A, 0, 255)));
  return (Into & ~(0xffu << Shift)) | Value << Shift;
}

Float isa::fromOffset4(uint32_t A) { return single(SignExtend32<4>(A) / 16.0); }

static const fltSemantics &semanticsOf(Float8Format Kind) {
  if (Kind.IsBF8)
    return Kind.IsFNUZ ? APFloat::Float8E5M2FNUZ() : APFloat::Float8E5M2();
  return Kind.IsFNUZ ? APFloat::Float8E4M3FNUZ() : APFloat::Float8E4M3FN();
}

Float isa::fromFloat8(uint8_t A, Float8Format Kind) {
  APFloat Value(semanticsOf(Kind), APInt(8, A));
  return Value.isNaN() ? defaultNaN(Format::Single)
                       : single(Value.convertToDouble());
}

uint8_t isa::toFloat8(Float A, Float8Format Kind) {
  APFloat Value(A.value());
  if (A.isNaN() || (A.isInfinity() && (Kind.IsFNUZ || !Kind.IsBF8)))
    Value = APFloat::getNaN(semanticsOf(Kind), A.isNegative());
  bool LosesBits;
  Value.convert(semanticsOf(Kind), APFloat::rmNearestTiesToEven, &LosesBits);
  return uint8_t(Value.bitcastToAPInt().getZExtValue());
}

Float isa::floatDot(uint32_t A, uint32_t B, Format Element, Float C) {
  auto Product = [&](unsigned Shift) {
    return Float{Element, A >> Shift & 0xffff}.value() *
           Float{Element, B >> Shift & 0xffff}.value();
  };
  return Float::from(C.Kind, Product(0) + Product(16) + C.value());
}
