//===- Float.h - Floating point on bit patterns -----------------*- C++ -*-===//
//
// IEEE arithmetic for both sides. Nothing here flushes a denormal unless it
// says so, and a NaN result is some quiet NaN.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_FLOAT_H
#define QUADRILLE_CHECK_WORLD_FLOAT_H

#include <cstdint>

namespace llvm {
class Type;
} // namespace llvm

namespace quadrille::check {

enum class Format : uint8_t { Half, BFloat, Single, Double };
/// In the order of the hardware's mode register.
enum class Rounding : uint8_t { Nearest, Up, Down, TowardZero };

/// \p Ty is half, bfloat, float or double.
Format formatOf(const llvm::Type &Ty);

constexpr unsigned widthOf(Format Kind) {
  return Kind == Format::Double ? 64 : Kind == Format::Single ? 32 : 16;
}
/// Without the hidden bit.
constexpr unsigned fractionBitsOf(Format Kind) {
  constexpr unsigned Bits[] = {10, 7, 23, 52};
  return Bits[unsigned(Kind)];
}

struct Float {
  Format Kind;
  uint64_t Bits;

  /// Rounds \p Value once.
  static Float from(Format Kind, double Value,
                    Rounding Mode = Rounding::Nearest);
  static Float fromSigned(Format Kind, int64_t Value,
                          Rounding Mode = Rounding::Nearest);
  static Float fromUnsigned(Format Kind, uint64_t Value,
                            Rounding Mode = Rounding::Nearest);
  /// Exact.
  double value() const;
  Float to(Format Other, Rounding Mode = Rounding::Nearest) const {
    return from(Other, value(), Mode);
  }

  uint64_t signBit() const { return uint64_t(1) << (widthOf(Kind) - 1); }
  uint64_t quietBit() const {
    return uint64_t(1) << (fractionBitsOf(Kind) - 1);
  }
  uint64_t exponentMask() const { return signBit() - 2 * quietBit(); }
  uint64_t magnitude() const { return Bits & (signBit() - 1); }

  bool isNegative() const { return Bits & signBit(); }
  bool isZero() const { return !magnitude(); }
  bool isDenormal() const { return !isZero() && !(Bits & exponentMask()); }
  bool isInfinity() const { return magnitude() == exponentMask(); }
  bool isNaN() const { return magnitude() > exponentMask(); }
  bool isSignaling() const { return isNaN() && !(Bits & quietBit()); }

  Float negated() const { return {Kind, Bits ^ signBit()}; }
  Float absolute() const { return {Kind, magnitude()}; }
  /// A denormal becomes a zero of its sign.
  Float flushed() const {
    return isDenormal() ? Float{Kind, Bits & signBit()} : *this;
  }
  Float quieted() const {
    return isNaN() ? Float{Kind, Bits | quietBit()} : *this;
  }
};

Float add(Float A, Float B, Rounding Mode = Rounding::Nearest);
Float multiply(Float A, Float B, Rounding Mode = Rounding::Nearest);
Float fusedMultiplyAdd(Float A, Float B, Float C,
                       Rounding Mode = Rounding::Nearest);
Float divide(Float A, Float B, Rounding Mode = Rounding::Nearest);
Float scale(Float A, int Exponent, Rounding Mode = Rounding::Nearest);

/// What the hardware only approximates. The model of each is the true result,
/// rounded to nearest. A turn is 2 pi radians.
enum class Approximation {
  Reciprocal,
  Root,
  ReciprocalRoot,
  Exp2,
  Log2,
  SineOfTurns,
  CosineOfTurns
};
Float approximate(Approximation Function, Float A);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_FLOAT_H
