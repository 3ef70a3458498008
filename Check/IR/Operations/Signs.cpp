//===- Signs.cpp - Operations on the sign of a float ----------------------===//
//
// These work on bits: they keep denormals and the payloads of NaNs.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/FloatSet.h"
#include "IR/Operations/OpenBits.h"
#include "IR/Operations/Operations.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

static void negate(Scalar &Value, Format Kind) {
  Value.Bits.flipBit(Value.width() - 1);
  if (Value.Range && Value.Range->Kind == Kind)
    Value.Range = {Kind, Value.Range->HasNaN,
                   Float{Kind, Value.Range->Most}.negated().Bits,
                   Float{Kind, Value.Range->Least}.negated().Bits};
  else
    Value.Range.reset();
}

/// Gives \p Value the sign \p IsNegative, or either if \p IsOpen.
static void setSign(Scalar &Value, Format Kind, bool IsNegative, bool IsOpen) {
  if (Value.Range || (IsOpen && !isUndefFloat(Value, Kind))) {
    FloatSet Set(Kind);
    for (Float Corner : FloatSet::of(Value, Kind).corners()) {
      if (IsOpen || !IsNegative)
        Set.add(Corner.absolute());
      if (IsOpen || IsNegative)
        Set.add(Corner.absolute().negated());
    }
    Value.Range = Set.range();
  }
  Value.Bits.setBitVal(Value.width() - 1, IsNegative);
  if (Value.IsPoison)
    return;
  Value.Open.setBitVal(Value.width() - 1, IsOpen);
  if (Value.isExact())
    setExact(Value, Value.Bits);
}

static void copySign(Scalar &Result, Scalar Sign, Format Kind,
                     FastMathFlags Flags) {
  applyFlags(Sign, Kind, Flags);
  bool IsOpen = Sign.Open.isNegative();
  setSign(Result, Kind, Sign.Bits.isNegative(), IsOpen);
  Result.IsUnsure |= IsOpen && Sign.IsUnsure;
  if (Sign.IsPoison)
    makePoison(Result);
}

LaneOperation operations::prepareSign(const Site &At) {
  bool Negates = At.Name == Instruction::FNeg;
  bool Copies = At.Name == Intrinsic::copysign;
  if (!Negates && !Copies && At.Name != Intrinsic::fabs)
    return {};
  return elementwise(Copies ? 2 : 1,
                     [=, Kind = formatOf(At.resultType()),
                      Flags = flagsOf(At.I)](const Element &X, Scalar &Result) {
                       Result = X[0];
                       if (Negates)
                         negate(Result, Kind);
                       else if (Copies)
                         copySign(Result, X[1], Kind, Flags);
                       else
                         setSign(Result, Kind, false, false);
                       if (Flags.any())
                         applyFlags(Result, Kind, Flags);
                     });
}
