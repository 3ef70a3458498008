//===- Scalar.h - A value, and the others that the IR allows ----*- C++ -*-===//

#ifndef QUADRILLE_CHECK_WORLD_SCALAR_H
#define QUADRILLE_CHECK_WORLD_SCALAR_H

#include "World/Float.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class Type;
} // namespace llvm

namespace quadrille::check {

/// A set of floats: those from Least to Most, where -0 is below +0, and perhaps
/// every NaN. If Least is a NaN, the set has only NaNs.
struct FloatRange {
  Format Kind;
  bool HasNaN;
  uint64_t Least, Most;

  bool contains(uint64_t Bits) const;
};

/// An integer, float or pointer in one lane. The machine's are plain bits.
struct Scalar {
  /// One value that the IR allows.
  llvm::APInt Bits;
  /// The bits that may be otherwise.
  llvm::APInt Open;
  /// Narrows down what Open allows. It outlasts a bitcast to an integer.
  std::optional<FloatRange> Range;
  /// Every bit is open.
  bool IsPoison = false;
  /// The IR may well allow less than Open or Range says, as after a product of
  /// two approximations. Only Bits is known to be right. Never set for undef.
  bool IsUnsure = false;

  Scalar() = default;
  explicit Scalar(llvm::APInt Bits)
      : Bits(std::move(Bits)), Open(this->Bits.getBitWidth(), 0) {}
  Scalar(unsigned Width, uint64_t Value)
      : Scalar(llvm::APInt(Width, Value, false, true)) {}

  static Scalar undef(unsigned Width);
  static Scalar poison(unsigned Width);
  /// \p Guess, or who knows what else.
  static Scalar unsure(llvm::APInt Guess);
  /// \p Guess, or any other float in \p Range.
  static Scalar within(uint64_t Guess, FloatRange Range);

  unsigned width() const { return Bits.getBitWidth(); }
  bool isExact() const { return Open.isZero(); }
  bool allows(const llvm::APInt &Other) const;
};

/// A value of any type in one lane, as its scalars in order: the elements of a
/// vector, and the fields of a struct or array, however they nest.
using Leaves = llvm::SmallVector<Scalar, 1>;

/// The types of the leaves of \p Ty.
llvm::SmallVector<llvm::Type *, 4> leafTypes(llvm::Type &Ty);

/// \p Width bits of \p Whole from bit \p Offset on.
Scalar extractBits(const Scalar &Whole, unsigned Offset, unsigned Width);
/// The first of \p Parts is the lowest. A part that is poison leaves only its
/// own bits open, unless all are.
Scalar concatenate(llvm::ArrayRef<Scalar> Parts);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_SCALAR_H
