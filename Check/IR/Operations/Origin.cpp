//===- Origin.cpp - Where a float was computed ----------------------------===//

#include "IR/Operations/Origin.h"
#include "IR/Operations/Operations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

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

/// Adds the values that \p V may be a copy of.
static void addSources(const Value &V, SetVector<const Value *> &Sources) {
  if (const auto *Arg = dyn_cast<Argument>(&V)) {
    for (const User *Caller : Arg->getParent()->users())
      if (const auto *Call = dyn_cast<CallBase>(Caller);
          Call && Call->getCalledFunction() == Arg->getParent())
        Sources.insert(Call->getArgOperand(Arg->getArgNo()));
  } else if (const auto *Load = dyn_cast<LoadInst>(&V)) {
    const Value *Object = getUnderlyingObject(Load->getPointerOperand());
    for (const Instruction &I : instructions(*Load->getFunction()))
      if (const auto *Store = dyn_cast<StoreInst>(&I);
          Store && getUnderlyingObject(Store->getPointerOperand()) == Object)
        Sources.insert(Store->getValueOperand());
  } else if (const auto *Select = dyn_cast<SelectInst>(&V)) {
    Sources.insert(Select->getTrueValue());
    Sources.insert(Select->getFalseValue());
  } else if (const auto *I = dyn_cast<Instruction>(&V)) {
    if (isa<PHINode, FreezeInst, UnaryOperator, BitCastInst, ExtractValueInst,
            InsertValueInst, ExtractElementInst, InsertElementInst,
            ShuffleVectorInst>(I) ||
        I->isBitwiseLogicOp())
      Sources.insert_range(I->operand_values());
  }
}

bool operations::mayHideProduct(const Value &V) {
  // A compiler does not look that far either.
  constexpr size_t MostSources = 64;
  SetVector<const Value *> Sources;
  Sources.insert(&V);
  for (size_t Next = 0; Next != std::min(Sources.size(), MostSources); ++Next) {
    const Value &From = *Sources[Next];
    // Promotion of a stack slot, or inlining, may bring anything to light.
    const auto *Load = dyn_cast<LoadInst>(&From);
    const auto *Call = dyn_cast<CallInst>(&From);
    if ((Load && Load->getPointerAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS) ||
        (Call && Call->getIntrinsicID() == Intrinsic::not_intrinsic))
      return true;
    if (((Next && is(From, Instruction::FMul)) ||
         is(From, Intrinsic::vector_reduce_fmul)) &&
        flagsOf(From).allowContract())
      return true;
    addSources(From, Sources);
  }
  return false;
}
