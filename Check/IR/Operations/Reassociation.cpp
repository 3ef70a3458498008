//===- Reassociation.cpp - What reassoc allows ----------------------------===//
//
// The orders of a sum or a product are too many to list. But each of them is
// within a rounding per step of the true value, measured against the same
// expression on magnitudes, and that bound is what we allow. If some order may
// overflow, there is no bound.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/Formula.h"
#include "IR/Operations/OpenBits.h"
#include "IR/Operations/Origin.h"
#include "World/Witnesses.h"
#include "llvm/IR/Instructions.h"
#include <cmath>

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

namespace {

struct Bound {
  /// Of the expression on magnitudes.
  double Magnitude;
  /// Of any part of it, in any order. At least 1.
  double Growth;
  unsigned Steps = 0;

  static Bound of(const Scalar &Value, Format Kind, bool IsDivisor = false);
  Bound operator+(const Bound &B) const {
    return {Magnitude + B.Magnitude, Growth + B.Growth, Steps + B.Steps + 1};
  }
  Bound operator*(const Bound &B) const {
    return {Magnitude * B.Magnitude, Growth * B.Growth, Steps + B.Steps + 1};
  }
  /// Between the results of any two orders.
  double error(Format Kind) const;
};

/// An expression in postfix order.
struct Node {
  enum { Operand, Divisor, Sum, Product } Is;
  const Value *Leaf = nullptr;
  unsigned Position = 0;
};

} // namespace

Bound Bound::of(const Scalar &Value, Format Kind, bool IsDivisor) {
  FloatSet Set = FloatSet::of(Value, Kind);
  if (Set.hasNaN())
    return {Recipe::Unbounded, Recipe::Unbounded};
  double Least = Set.least().value(), Most = Set.most().value();
  double Largest = std::max(-Least, Most);
  if (!IsDivisor)
    return {Largest, std::max(Largest, 1.0)};
  double Inverse = 1 / std::abs(std::max({Least, -Most, 0.0}));
  return {Inverse, std::max(Largest, Inverse), 2};
}

double Bound::error(Format Kind) const {
  Float Zero{Kind, 0};
  double Largest = Float{Kind, Zero.exponentMask() - 1}.value();
  double Smallest = Float{Kind, 2 * Zero.quietBit()}.value();
  if (!(Growth < Largest / 2))
    return Recipe::Unbounded;
  // A step that underflows loses a little, which later ones may magnify.
  return Steps * (std::ldexp(Magnitude, -int(fractionBitsOf(Kind))) +
                  Smallest * Growth);
}

static void loosen(Scalar &Result, Format Kind, double Error,
                   const LaneView &Lane) {
  if (Result.IsPoison || isUndefFloat(Result, Kind))
    return;
  bool PicksOne = Lane.How.Manner == Choices::PickOne;
  Float Guess = guessOf(Result, Kind);
  if (Error == Recipe::Unbounded) {
    if (!PicksOne)
      makeUnsure(Result);
    return;
  }
  FloatSet Set = FloatSet::of(Result, Kind);
  if (!Set.hasNumbers())
    return;
  Set.add(Float::from(Kind, Set.least().value() - Error));
  Set.add(Float::from(Kind, Set.most().value() + Error));
  Set.fill();
  if (PicksOne)
    return setExact(Result, nearestWitness(Guess, Set, Lane));
  bool IsUnsure = Result.IsUnsure;
  Result = Set.around(Guess);
  Result.IsUnsure = IsUnsure && !Result.isExact();
}

/// Whether there is nothing to gain from loosening \p Result.
static bool isSettled(const Scalar &Result, Format Kind, const LaneView &Lane) {
  return Lane.How.Manner == Choices::PickOne &&
         (!Lane.How.Evidence ||
          Lane.How.Evidence->contains(Lane.Thread, guessOf(Result, Kind)));
}

/// Empty if the expression is too large to bound.
static SmallVector<Node> flatten(const Instruction &Root, unsigned Position) {
  constexpr unsigned MostNodes = 256;
  SmallVector<Node> Nodes, Pending = {{Node::Operand, &Root, Position}};
  while (!Pending.empty()) {
    if (Nodes.size() == MostNodes)
      return {};
    Node Next = Pending.pop_back_val();
    if (Next.Leaf && Next.Leaf != &Root)
      if (Origin Found = originOf(*Next.Leaf, Next.Position); !Found.IsExtended)
        Next = {Next.Is, Found.From, Found.Position};
    const auto *I = dyn_cast_if_present<Instruction>(Next.Leaf);
    auto Part = [&](unsigned Index) -> Node {
      return {Next.Is, I->getOperand(Index), Next.Position};
    };
    auto Is = [&](Opcode Name) {
      return I && is(*I, Name) && flagsOf(*I).allowReassoc();
    };
    bool MayBeSum = Next.Is != Node::Divisor;
    if (Is(Instruction::FMul))
      Pending.append({{Node::Product}, Part(0), Part(1)});
    else if (Is(Instruction::FDiv))
      Pending.append({{Node::Product},
                      Part(0),
                      {Next.Is == Node::Operand ? Node::Divisor : Node::Operand,
                       I->getOperand(1), Next.Position}});
    else if (MayBeSum && (Is(Instruction::FAdd) || Is(Instruction::FSub)))
      Pending.append({{Node::Sum}, Part(0), Part(1)});
    else if (MayBeSum && (Is(Intrinsic::fma) || Is(Intrinsic::fmuladd)))
      Pending.append({{Node::Sum}, Part(2), {Node::Product}, Part(0), Part(1)});
    else
      Nodes.push_back(Next);
  }
  return Nodes;
}

static double errorOf(ArrayRef<Node> Nodes, Format Kind, const LaneView &Lane) {
  SmallVector<Bound, 8> Stack;
  for (const Node &Next : Nodes) {
    if (Next.Leaf) {
      Stack.push_back(Bound::of(Lane.ValueOf(*Next.Leaf)[Next.Position], Kind,
                                Next.Is == Node::Divisor));
      continue;
    }
    Bound Right = Stack.pop_back_val(), &Left = Stack.back();
    Left = Next.Is == Node::Sum ? Left + Right : Left * Right;
  }
  return Stack.empty() ? Recipe::Unbounded : Stack.back().error(Kind);
}

static LaneOperation reassociateReduction(LaneOperation Literal, Format Kind,
                                          bool IsSum) {
  return [Literal = std::move(Literal), Kind,
          IsSum](const LaneView &Lane, ArrayRef<ArrayRef<Scalar>> Operands,
                 MutableArrayRef<Scalar> Result) {
    const char *Undefined = Literal(Lane, Operands, Result);
    if (isSettled(Result[0], Kind, Lane))
      return Undefined;
    Bound Total = Bound::of(Operands[0][0], Kind);
    for (const Scalar &Each : Operands[1])
      Total =
          IsSum ? Total + Bound::of(Each, Kind) : Total * Bound::of(Each, Kind);
    loosen(Result[0], Kind, Total.error(Kind), Lane);
    return Undefined;
  };
}

LaneOperation operations::allowReassociation(const Site &At,
                                             LaneOperation Literal) {
  if (!flagsOf(At.I).allowReassoc() || At.Name != Opcode(At.I))
    return Literal;
  Format Kind = formatOf(At.resultType());
  bool IsSum = At.Name == Intrinsic::vector_reduce_fadd;
  if (IsSum || At.Name == Intrinsic::vector_reduce_fmul)
    return reassociateReduction(std::move(Literal), Kind, IsSum);

  SmallVector<SmallVector<Node>, 1> Trees;
  for (unsigned Position : seq(leafTypes(*At.I.getType()).size()))
    Trees.push_back(flatten(At.I, Position));
  // Two operands have only one order.
  if (all_of(Trees,
             [](auto &Tree) { return !Tree.empty() && Tree.size() <= 3; }))
    return Literal;
  return [Literal = std::move(Literal), Trees = std::move(Trees),
          Kind](const LaneView &Lane, ArrayRef<ArrayRef<Scalar>> Operands,
                MutableArrayRef<Scalar> Result) {
    const char *Undefined = Literal(Lane, Operands, Result);
    for (auto [Tree, Leaf] : zip(Trees, Result))
      if (!isSettled(Leaf, Kind, Lane))
        loosen(Leaf, Kind, errorOf(Tree, Kind, Lane), Lane);
    return Undefined;
  };
}
