//===- Reductions.cpp - llvm.vector.reduce --------------------------------===//

#include "IR/Operations/Formula.h"
#include "IR/Operations/Operations.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

namespace {
struct Row {
  Opcode Name, Step;
};
} // namespace

static constexpr Row Rows[] = {
    {Intrinsic::vector_reduce_add, Instruction::Add},
    {Intrinsic::vector_reduce_mul, Instruction::Mul},
    {Intrinsic::vector_reduce_and, Instruction::And},
    {Intrinsic::vector_reduce_or, Instruction::Or},
    {Intrinsic::vector_reduce_xor, Instruction::Xor},
    {Intrinsic::vector_reduce_smin, Intrinsic::smin},
    {Intrinsic::vector_reduce_smax, Intrinsic::smax},
    {Intrinsic::vector_reduce_umin, Intrinsic::umin},
    {Intrinsic::vector_reduce_umax, Intrinsic::umax},
    {Intrinsic::vector_reduce_fadd, Instruction::FAdd},
    {Intrinsic::vector_reduce_fmul, Instruction::FMul},
    {Intrinsic::vector_reduce_fmin, Intrinsic::minnum},
    {Intrinsic::vector_reduce_fmax, Intrinsic::maxnum},
    {Intrinsic::vector_reduce_fminimum, Intrinsic::minimum},
    {Intrinsic::vector_reduce_fmaximum, Intrinsic::maximum},
};

/// Where denormals are flushed they all tie for least or greatest, and any of
/// them may come through.
static void allowAnyDenormal(Scalar &Result) {
  if (!Result.Range)
    return;
  FloatRange Range = *Result.Range;
  Float Low{Range.Kind, Range.Least}, High{Range.Kind, Range.Most};
  if (!Low.flushed().isZero() || !High.flushed().isZero() ||
      (Low.isZero() && High.isZero()))
    return;
  Range.Most = 2 * Low.quietBit() - 1;
  Range.Least = Range.Most | Low.signBit();
  Result = Scalar::within(Result.Bits.getZExtValue(), Range);
}

LaneOperation operations::prepareReduction(const Site &At) {
  const Row *R = findRow(Rows, At.Name);
  if (!R)
    return {};
  bool IsFloat = At.I.getType()->isFloatingPointTy();
  bool Picks = IsFloat && At.I.getOperand(0)->getType()->isVectorTy();
  LaneOperation InOrder =
      [Picks, Step = (IsFloat ? prepareFloat : prepareInteger)(At.as(R->Step))](
          const LaneView &Lane, ArrayRef<ArrayRef<Scalar>> Operands,
          MutableArrayRef<Scalar> Result) -> const char * {
    // The first operand is the start, or else the vector.
    Result[0] = Operands[0][0];
    for (const Scalar &Next : Operands.back().drop_front(2 - Operands.size())) {
      Scalar SoFar = Result[0];
      Step(Lane, {SoFar, Next}, Result);
    }
    if (Picks)
      allowAnyDenormal(Result[0]);
    return nullptr;
  };
  return IsFloat ? allowReassociation(At, std::move(InOrder)) : InOrder;
}
