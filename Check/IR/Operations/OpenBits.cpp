//===- OpenBits.cpp - What a result inherits from its operands ------------===//

#include "IR/Operations/OpenBits.h"
#include "IR/Operations/FloatSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

void operations::makePoison(Scalar &Result) {
  makeUnsure(Result);
  Result.IsUnsure = false;
  Result.IsPoison = true;
}

void operations::makeUnsure(Scalar &Result) {
  Result = Scalar::unsure(std::move(Result.Bits));
}

KnownBits operations::knownBitsOf(const Scalar &Value) {
  KnownBits Known(Value.width());
  Known.One = Value.Bits & ~Value.Open;
  Known.Zero = ~(Value.Bits | Value.Open);
  return Known;
}

void operations::inherit(Scalar &Result, APInt Open,
                         ArrayRef<const Scalar *> Operands,
                         const LaneView &Lane, Dependence How) {
  bool IsUnsure = false, HasUndef = false, HasWholeUndef = false;
  for (const Scalar *Operand : Operands) {
    if (Operand->IsPoison)
      return makePoison(Result);
    HasUndef |= isUndef(*Operand);
    HasWholeUndef |= isUndef(*Operand) && Operand->Open.isAllOnes();
    IsUnsure |= Operand->IsUnsure;
    // The open bits of a slight choice say all that its range does.
    if (Operand->Range)
      IsUnsure |= How == Dependence::Mixed ||
                  !FloatSet::of(*Operand, Operand->Range->Kind).isSlight();
  }
  if (How == Dependence::Mixed && !HasUndef &&
      Lane.How.Manner == Choices::PickOne)
    return;
  if (How == Dependence::Mixed && HasWholeUndef)
    IsUnsure = false;
  Result.IsUnsure = IsUnsure && !Open.isZero();
  Result.Open = std::move(Open);
}

void operations::inheritAll(Scalar &Result, ArrayRef<const Scalar *> Operands,
                            const LaneView &Lane) {
  if (!all_of(Operands, [](const Scalar *Each) { return Each->isExact(); }))
    inherit(Result, APInt::getAllOnes(Result.width()), Operands, Lane);
}
