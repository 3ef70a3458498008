//===- Formula.h - One way to compute a float -------------------*- C++ -*-===//
//
// A float operation is a list of formulas: the one that it spells out, and
// those that its flags let the compiler put in its place.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_IR_OPERATIONS_FORMULA_H
#define QUADRILLE_CHECK_IR_OPERATIONS_FORMULA_H

#include "IR/Operations/FloatSet.h"
#include "IR/Operations/Operations.h"
#include "World/Primitives.h"
#include <limits>

namespace quadrille::check::operations {

/// The arguments of one evaluation.
struct Floats {
  /// Of the result.
  Format Kind;
  Rounding Mode = Rounding::Nearest;
  isa::NaNRule Rule = isa::NaNRule::Ignore;
  bool FlushesSteps = false;
  /// An integer is here as a double.
  std::array<Float, 4> Operands = {};

  Float operator[](unsigned Which) const { return Operands[Which]; }
  double value(unsigned Which) const { return Operands[Which].value(); }
  Float rounded(double Value) const { return Float::from(Kind, Value); }
  /// What the next step sees of an intermediate result.
  Float step(Float Value) const {
    return FlushesSteps ? Value.flushed() : Value;
  }
};

/// A function, and how closely the target follows it.
struct Recipe {
  using Measure = double (*)(const Floats &X);
  static constexpr double Unbounded = std::numeric_limits<double>::infinity();

  enum Trait : uint8_t {
    /// Either of two zeros may win, and so may a signaling NaN.
    OrdersLoosely = 1,
    /// No denormal or signaling NaN gets through as it is.
    Canonicalizes = 2,
    /// The single-precision instruction flushes in every mode.
    LacksDenormals = 4,
    /// The result is one of the operands, which may keep its own bits.
    Selects = 8
  };

  unsigned Arity;
  Float (*Compute)(const Floats &X);
  uint8_t Traits = 0;
  /// The error in units of the last place, and a further, absolute one.
  double Ulps = 0;
  Measure Error = nullptr;
  /// The function is monotonic, on each side of zero, wherever this is the
  /// same. Failing that, it stays from Least to Most.
  Measure Piece = nullptr;
  double Least = -Unbounded, Most = Unbounded;

  constexpr Recipe within(double NewUlps, Measure NewError = nullptr) const {
    Recipe Copy = *this;
    Copy.Ulps = NewUlps;
    Copy.Error = NewError;
    return Copy;
  }
  constexpr Recipe inPieces(Measure NewPiece, double NewLeast = -Unbounded,
                            double NewMost = Unbounded) const {
    Recipe Copy = *this;
    Copy.Piece = NewPiece;
    Copy.Least = NewLeast;
    Copy.Most = NewMost;
    return Copy;
  }
  bool isApproximate() const { return Ulps != 0 || Error; }
};

/// Where an operand of a formula comes from.
struct Term {
  /// An element of a value that the instruction's operands are made of, or else
  /// the index of one of them.
  const llvm::Value *Earlier = nullptr;
  unsigned Index = 0;
  /// None for an integer.
  std::optional<Format> Kind;
  Flushing Flush;
  bool IsNegated = false;

  static Term ofOperand(const Site &At, unsigned Index);
  static Term ofEarlier(const Site &At, const llvm::Value &V, unsigned Index);
  Term negatedIf(bool Condition) const {
    Term Copy = *this;
    Copy.IsNegated ^= Condition;
    return Copy;
  }
  const Scalar &in(const Element &X) const {
    return Earlier ? X.Lane.ValueOf(*Earlier)[Index] : X[Index];
  }
};

class Formula {
public:
  Formula(const Site &At, const Recipe &How, llvm::ArrayRef<Term> Terms);
  /// On the instruction's own operands.
  Formula(const Site &At, const Recipe &How);

  struct Guess {
    Float Value;
    /// The operands are exact, and no NaN, infinity, denormal or sign of zero
    /// leaves a choice.
    bool IsPlain;
  };
  /// What the hardware is expected to make of the operands' guesses.
  Guess guess(const Element &X) const;

  /// Every result for every value of the operands, with the recipe's error or
  /// without it.
  FloatSet results(const Element &X, bool WithError) const;

  Recipe How;
  llvm::SmallVector<Term, 3> Terms;
  /// The operand of the instruction that this does not compute on the way.
  std::optional<unsigned> Absorbed;
  /// It is what the target is known to do, within another formula's error.
  bool IsHint = false;

private:
  FloatSet valuesOf(const Term &T, const Element &X) const;
  void addResultsAt(const Floats &Point, bool WithError, FloatSet &Set) const;
  void addResultsOf(const Floats &Point, bool WithError, FloatSet &Set) const;
  void addOutput(Float Value, FloatSet &Set) const;
  bool hasMixedZeros(const Floats &Point) const;

  Floats Blank;
  llvm::FastMathFlags Flags;
  Flushing Output;
  /// Some operand may be flushed or not.
  bool FlushIsOptional = false;
  bool QuietsNaNs = false;
};

/// Whether the hardware runs \p F in IEEE mode.
bool isInIEEEMode(const llvm::Function &F, const Processor &Chip);

/// The ways to compute one element of a result.
struct Alternatives {
  /// The first is the one that the instruction spells out.
  llvm::SmallVector<Formula, 1> Formulas;
  /// The one that a compiler is expected to use.
  unsigned Likely = 0;
};

/// Adds what contract, arcp and afn allow for the element \p Position.
void addRewrites(const Site &At, unsigned Position, Alternatives &Ways);

/// Takes one of \p Given, or of its rewrites, for each element.
LaneOperation chooseAmong(const Site &At, const Alternatives &Given);

/// Loosens \p Literal by what reassoc allows, if anything.
LaneOperation allowReassociation(const Site &At, LaneOperation Literal);

} // namespace quadrille::check::operations

#endif // QUADRILLE_CHECK_IR_OPERATIONS_FORMULA_H
