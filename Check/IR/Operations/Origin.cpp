//===- Origin.cpp - Where a float was computed ----------------------------===//

#include "IR/Operations/Origin.h"
#include "IR/Operations/Operations.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille::check;
using namespace quadrille::check::operations;

static unsigned lengthOf(const Value &V) {
  const auto *Vector = dyn_cast<FixedVectorType>(V.getType());
  return Vector ? Vector->getNumElements() : 1;
}

/// The operand that \p I gives back as it is, if any.
static const Value *unchangedOperand(const Instruction &I) {
  constexpr Opcode Choices[] = {Intrinsic::minnum,     Intrinsic::maxnum,
                                Intrinsic::minimum,    Intrinsic::maximum,
                                Intrinsic::minimumnum, Intrinsic::maximumnum};
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return Phi->hasConstantValue();
  if (isa<FreezeInst>(I) || is(I, Intrinsic::canonicalize) ||
      (is_contained(Choices, Opcode(I)) && I.getOperand(0) == I.getOperand(1)))
    return I.getOperand(0);

  Value *X = nullptr;
  auto Zero = m_AnyZeroFP();
  if (match(&I, m_c_FMul(m_Value(X), m_FPOne())) ||
      match(&I, m_FDiv(m_Value(X), m_FPOne())) ||
      match(&I, m_c_FAdd(m_Value(X), m_NegZeroFP())) ||
      match(&I, m_FSub(m_Value(X), m_PosZeroFP())) ||
      (flagsOf(I).noSignedZeros() && (match(&I, m_c_FAdd(m_Value(X), Zero)) ||
                                      match(&I, m_FSub(m_Value(X), Zero)))) ||
      match(&I, m_Select(m_One(), m_Value(X), m_Value())) ||
      match(&I, m_Select(m_Zero(), m_Value(), m_Value(X))) ||
      match(&I, m_Select(m_Value(), m_Value(X), m_Deferred(X))) ||
      (match(&I, m_BitCast(m_BitCast(m_Value(X)))) &&
       X->getType() == I.getType()))
    return X;
  return nullptr;
}

/// Returns whether there was a step to take.
static bool stepBack(Origin &At) {
  const auto *I = dyn_cast<Instruction>(At.From);
  if (!I)
    return false;
  Value *X = nullptr, *New = nullptr;
  uint64_t Index = 0;
  auto MinusOne = m_SpecificFP(-1);
  if (const Value *Same = unchangedOperand(*I)) {
    At.From = Same;
  } else if (match(I, m_FNeg(m_Value(X))) ||
             match(I, m_c_FMul(m_Value(X), MinusOne)) ||
             match(I, m_FDiv(m_Value(X), MinusOne))) {
    At.From = X;
    At.IsNegated ^= true;
  } else if (match(I, m_FPExt(m_Value(X)))) {
    At.From = X;
    At.IsExtended = true;
  } else if (match(I, m_ExtractElt(m_Value(X), m_ConstantInt(Index))) &&
             Index < lengthOf(*X)) {
    At.From = X;
    At.Position = Index;
  } else if (match(I, m_InsertElt(m_Value(X), m_Value(New),
                                  m_ConstantInt(Index)))) {
    At.From = Index == At.Position ? New : X;
    At.Position = Index == At.Position ? 0 : At.Position;
  } else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(I);
             Shuffle && Shuffle->getMaskValue(At.Position) >= 0) {
    unsigned Source = Shuffle->getMaskValue(At.Position);
    unsigned Length = lengthOf(*I->getOperand(0));
    At.From = I->getOperand(Source / Length);
    At.Position = Source % Length;
  } else {
    return false;
  }
  return true;
}

Origin operations::originOf(const Value &V, unsigned Position) {
  // Code that nothing reaches may use its own result.
  constexpr unsigned MostSteps = 64;
  Origin Found{&V, Position};
  for (unsigned Step = 0; Step != MostSteps && stepBack(Found); ++Step)
    ;
  return Found;
}
