//===- OpenBits.h - What a result inherits from its operands ----*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_OPERATIONS_OPENBITS_H
#define QUADRILLE_CHECK_IR_OPERATIONS_OPENBITS_H

#include "IR/Arithmetic.h"
#include "llvm/Support/KnownBits.h"

namespace quadrille::check::operations {

inline void setExact(Scalar &Result, llvm::APInt Bits) {
  Result.Open = llvm::APInt::getZero(Bits.getBitWidth());
  Result.Bits = std::move(Bits);
  Result.Range.reset();
  Result.IsPoison = Result.IsUnsure = false;
}

inline void setExact(Scalar &Result, Float Value) {
  setExact(Result, llvm::APInt(widthOf(Value.Kind), Value.Bits));
}

/// Keeps the guess.
void makePoison(Scalar &Result);
void makeUnsure(Scalar &Result);

llvm::KnownBits knownBitsOf(const Scalar &Value);

/// Whether \p Value is open because of undef or poison alone.
inline bool isUndef(const Scalar &Value) {
  return !Value.isExact() && !Value.IsUnsure && !Value.Range;
}

enum class Dependence {
  /// Each bit of the result comes from one bit of each operand. An open bit may
  /// yet be masked off, or reach an output as it is.
  Bitwise,
  /// A run that picks one result goes on with the guess.
  Mixed
};

/// \p Result holds what the guesses of \p Operands give. Opens the bits of it
/// that their other values may change, which are \p Open.
void inherit(Scalar &Result, llvm::APInt Open,
             llvm::ArrayRef<const Scalar *> Operands, const LaneView &Lane,
             Dependence How = Dependence::Mixed);

/// The same, if any bit may change.
void inheritAll(Scalar &Result, llvm::ArrayRef<const Scalar *> Operands,
                const LaneView &Lane);

} // namespace quadrille::check::operations

#endif // QUADRILLE_CHECK_IR_OPERATIONS_OPENBITS_H
