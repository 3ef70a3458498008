//===- Promise.cpp - What attributes and metadata say of a value ----------===//

#include "IR/Promise.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

static const APInt &numberIn(const MDNode &Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node.getOperand(Index))->getValue();
}

Promise::Promise(Type &Ty, ArrayRef<AttributeSet> Attributes,
                 const Instruction *WithMetadata) {
  if (Ty.isFPOrFPVectorTy())
    Semantics = &Ty.getScalarType()->getFltSemantics();
  for (AttributeSet Set : Attributes) {
    if (Attribute Range = Set.getAttribute(Attribute::Range); Range.isValid())
      Gaps.push_back(Range.getRange().inverse());
    if (Semantics)
      Excluded |= Set.getNoFPClass();
    Alignment = std::max(Alignment, Set.getAlignment().valueOrOne());
    IsNonNull |= Set.hasAttribute(Attribute::NonNull);
    IsNoUndef |= Set.hasAttribute(Attribute::NoUndef);
  }
  if (!WithMetadata || !WithMetadata->hasMetadataOtherThanDebugLoc())
    return;

  if (const MDNode *Ranges = WithMetadata->getMetadata(LLVMContext::MD_range))
    for (unsigned I = 1, Count = Ranges->getNumOperands(); I < Count; I += 2)
      if (const APInt &Next = numberIn(*Ranges, (I + 1) % Count);
          Next != numberIn(*Ranges, I))
        Gaps.emplace_back(numberIn(*Ranges, I), Next);
  if (const MDNode *Node = WithMetadata->getMetadata(LLVMContext::MD_align))
    Alignment = Align(numberIn(*Node, 0).getZExtValue());
  IsNonNull |= WithMetadata->hasMetadata(LLVMContext::MD_nonnull);
  IsNoUndef |= WithMetadata->hasMetadata(LLVMContext::MD_noundef);
}

bool Promise::isBrokenBy(const APInt &Bits) const {
  return (IsNonNull && Bits.isZero()) ||
         (!Bits.isZero() && Bits.countr_zero() < Log2(Alignment)) ||
         (Excluded && (APFloat(*Semantics, Bits).classify() & Excluded)) ||
         any_of(Gaps,
                [&](const ConstantRange &Gap) { return Gap.contains(Bits); });
}

const char *Promise::hold(MutableArrayRef<Scalar> Value) const {
  for (Scalar &Leaf : Value) {
    bool IsUndef = Leaf.Open.isAllOnes() && !Leaf.IsUnsure && !Leaf.Range;
    if (!IsUndef && isBrokenBy(Leaf.Bits))
      Leaf = Scalar::poison(Leaf.width());
    // Undef is let through: it allows whatever the machine makes of it.
    if (IsNoUndef && Leaf.IsPoison)
      return "poison in a noundef value";
  }
  return nullptr;
}
