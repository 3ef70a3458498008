//===- WaveValue.cpp - A value in each lane of a wave ---------------------===//

#include "IR/WaveValue.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

void WaveValue::spread(unsigned WaveSize) {
  Values.resize(Count * WaveSize);
  for (unsigned Lane : LanesIn(Written & ~only(0)))
    std::copy_n(Values.begin(), Count, Values.begin() + Lane * Count);
  IsShared = false;
}

void WaveValue::fill(LaneMask Lanes, ArrayRef<Scalar> Value,
                     unsigned WaveSize) {
  if (Written & ~Lanes) {
    for (unsigned Lane : LanesIn(Lanes))
      llvm::copy(Value, write(Lane, WaveSize).begin());
    return;
  }
  if (Values.size() < Count)
    Values.resize(Count);
  llvm::copy(Value, Values.begin());
  Written = Lanes;
  IsShared = true;
}

void WaveValue::copy(LaneMask Lanes, const WaveValue &From, unsigned WaveSize) {
  if (&From == this)
    return;
  if (From.IsShared)
    return fill(Lanes, From[0], WaveSize);
  for (unsigned Lane : LanesIn(Lanes))
    llvm::copy(From[Lane], write(Lane, WaveSize).begin());
}

void ir::blur(Scalar &Value, Doubt Why) {
  if (Why == Doubt::None)
    return;
  Value.Open.setAllBits();
  Value.Range.reset();
  Value.IsUnsure = Why == Doubt::Unsure && !Value.IsPoison;
}

Scalar ir::either(const Scalar &A, const Scalar &B) {
  if (A.Range && B.Range && !A.IsUnsure && !B.IsUnsure &&
      A.Range->contains(B.Range->Least) && A.Range->contains(B.Range->Most) &&
      A.Range->HasNaN >= B.Range->HasNaN && A.Open == B.Open)
    return A;
  Scalar Result(A.Bits);
  Result.Open = A.Open | B.Open | (A.Bits ^ B.Bits);
  Result.IsPoison = A.IsPoison || B.IsPoison;
  Result.IsUnsure = (A.IsUnsure || B.IsUnsure) && !Result.IsPoison;
  return Result;
}

Scalar ir::computed(Float Value) {
  if (!Value.isNaN())
    return {widthOf(Value.Kind), Value.Bits};
  return Scalar::within(Value.Bits, {Value.Kind, true, Value.Bits, Value.Bits});
}
