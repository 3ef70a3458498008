//===- Scalar.cpp - A value, and the others that the IR allows ------------===//

#include "World/Scalar.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace quadrille::check;

/// Ascends with the value, and puts -0 just below +0.
static int64_t rankOf(Float Value) {
  int64_t Magnitude = Value.magnitude();
  return Value.isNegative() ? -1 - Magnitude : Magnitude;
}

bool FloatRange::contains(uint64_t Bits) const {
  Float Value{Kind, Bits}, Low{Kind, Least}, High{Kind, Most};
  if (Value.isNaN())
    return HasNaN || Low.isNaN();
  return !Low.isNaN() && rankOf(Low) <= rankOf(Value) &&
         rankOf(Value) <= rankOf(High);
}

Scalar Scalar::undef(unsigned Width) {
  Scalar Result(Width, 0);
  Result.Open.setAllBits();
  return Result;
}

Scalar Scalar::poison(unsigned Width) {
  Scalar Result = undef(Width);
  Result.IsPoison = true;
  return Result;
}

Scalar Scalar::unsure(APInt Guess) {
  Scalar Result(std::move(Guess));
  Result.Open.setAllBits();
  Result.IsUnsure = true;
  return Result;
}

Scalar Scalar::within(uint64_t Guess, FloatRange Range) {
  Float Low{Range.Kind, Range.Least};
  uint64_t Open = 0;
  if (!Low.isNaN()) {
    // Floats of one sign are in the order of their bits.
    Open = maskTrailingOnes<uint64_t>(bit_width(Range.Least ^ Range.Most));
    if (Range.HasNaN)
      Open |= ~(Range.Least & Low.exponentMask());
  } else {
    Open = ~Low.exponentMask();
  }
  Scalar Result(widthOf(Range.Kind), Guess);
  Result.Open = APInt(Result.width(), Open, false, true);
  if (!Result.isExact())
    Result.Range = Range;
  return Result;
}

bool Scalar::allows(const APInt &Other) const {
  if (Range && !IsPoison && !Range->contains(Other.getZExtValue()))
    return false;
  return (Bits ^ Other).isSubsetOf(Open);
}

SmallVector<Type *, 4> quadrille::check::leafTypes(Type &Ty) {
  SmallVector<Type *, 4> Found, Pending = {&Ty};
  while (!Pending.empty()) {
    Type *Next = Pending.pop_back_val();
    if (auto *Vector = dyn_cast<FixedVectorType>(Next))
      Found.append(Vector->getNumElements(), Vector->getElementType());
    else if (auto *Array = dyn_cast<ArrayType>(Next))
      Pending.append(Array->getNumElements(), Array->getElementType());
    else if (auto *Struct = dyn_cast<StructType>(Next))
      append_range(Pending, reverse(Struct->elements()));
    else if (!Next->isVoidTy())
      Found.push_back(Next);
  }
  return Found;
}

Scalar quadrille::check::extractBits(const Scalar &Whole, unsigned Offset,
                                     unsigned Width) {
  if (Width == Whole.width())
    return Whole;
  Scalar Part(Whole.Bits.extractBits(Width, Offset));
  Part.Open = Whole.Open.extractBits(Width, Offset);
  Part.IsPoison = Whole.IsPoison;
  Part.IsUnsure = Whole.IsUnsure && !Part.isExact();
  return Part;
}

Scalar quadrille::check::concatenate(ArrayRef<Scalar> Parts) {
  if (Parts.size() == 1)
    return Parts.front();
  unsigned Width = 0;
  for (const Scalar &Part : Parts)
    Width += Part.width();
  Scalar Whole(Width, 0);
  Whole.IsPoison = true;
  unsigned Offset = 0;
  for (const Scalar &Part : Parts) {
    Whole.Bits.insertBits(Part.Bits, Offset);
    Whole.Open.insertBits(Part.Open, Offset);
    Whole.IsPoison &= Part.IsPoison;
    Whole.IsUnsure |= Part.IsUnsure;
    Offset += Part.width();
  }
  return Whole;
}
