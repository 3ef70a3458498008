//===- FloatSet.h - The floats that a value may be --------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_OPERATIONS_FLOATSET_H
#define QUADRILLE_CHECK_IR_OPERATIONS_FLOATSET_H

#include "IR/Arithmetic.h"
#include "llvm/IR/FMF.h"

namespace llvm {
class Function;
} // namespace llvm

namespace quadrille::check::operations {

inline Float guessOf(const Scalar &Value, Format Kind) {
  return {Kind, Value.Bits.getZExtValue()};
}

/// What an operation does to a denormal.
struct Flushing {
  /// What the hardware is expected to do.
  bool IsUsual = false;
  /// Whether the other behaviour is right too.
  bool IsOptional = false;

  static Flushing ofInputs(const llvm::Function &F, Format Kind);
  static Flushing ofOutputs(const llvm::Function &F, Format Kind);

  bool may() const { return IsUsual || IsOptional; }
  bool must() const { return IsUsual && !IsOptional; }
  Float usual(Float Value) const { return IsUsual ? Value.flushed() : Value; }
};

/// An interval of numbers, in which -0 is below +0, and perhaps NaNs.
class FloatSet {
public:
  explicit FloatSet(Format Kind) : Kind(Kind) {}
  static FloatSet of(const Scalar &Value, Format Kind);
  static FloatSet everything(Format Kind);

  /// A NaN stands for every quiet one, and a signaling one for all.
  void add(Float Value);
  void add(const FloatSet &Other);
  /// Adds the numbers between those that it has.
  void fill() { Varying = ~uint64_t(0); }
  /// Adds the other zero, if it has one.
  void forgetSignOfZero();

  bool hasNumbers() const { return Least <= Most; }
  bool hasNaN() const { return HasNaN; }
  bool hasSignaling() const { return HasSignaling; }
  bool hasInfinity() const {
    return hasNumbers() && (least().isInfinity() || most().isInfinity());
  }
  bool contains(Float Number) const;
  Float least() const { return withRank(Least); }
  Float most() const { return withRank(Most); }

  /// Whether it has numbers between its least and its most.
  bool isDense() const;
  /// Whether it has no more choice than a NaN, a sign or a flush leaves. Even a
  /// run that picks one result keeps that open.
  bool isSlight() const;
  bool isEverything() const;

  /// A function that is monotonic on each side of zero has its extremes at
  /// these.
  llvm::SmallVector<Float, 6> corners() const;
  /// The corners, and a member of each class of float that it has.
  llvm::SmallVector<Float, 6> representatives() const;

  FloatRange range() const;
  /// \p Guess is a member.
  Scalar around(Float Guess) const;

private:
  static int64_t rankOf(Float Number);
  Float withRank(int64_t Rank) const;

  Format Kind;
  bool HasNaN = false, HasSignaling = false;
  int64_t Least = INT64_MAX, Most = INT64_MIN;
  /// The bits in which the numbers differ.
  uint64_t Varying = 0;
};

/// Whether \p Value is any float that undef bits may make it.
bool isUndefFloat(const Scalar &Value, Format Kind);

/// What nnan, ninf and nsz make of an operand or a result.
void applyFlags(Scalar &Value, Format Kind, llvm::FastMathFlags Flags);

/// Of the floats in \p Set, those that the machine computed in this lane.
llvm::SmallVector<Float, 4> witnessesIn(const FloatSet &Set,
                                        const LaneView &Lane);
/// The one of those that is nearest to \p Guess, or else \p Guess.
Float nearestWitness(Float Guess, const FloatSet &Set, const LaneView &Lane);

} // namespace quadrille::check::operations

#endif // QUADRILLE_CHECK_IR_OPERATIONS_FLOATSET_H
