//===- OddOverlap.cpp - Accesses that overlap by part of an element -------===//
//
// Stock pass: load-store-vectorizer
// Trigger:    Two accesses that overlap by no whole number of elements. It
//             starts a new chain at the second, but goes on from the end of the
//             first.
// Remedy:     Freeze the address of an access that is not aligned to its
//             elements, unless all accesses to the object are in step with it.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// The accesses that may be merged: to one object, with elements of one size.
using Group = std::pair<const Value *, uint64_t>;
/// A base, and how many bytes from it the elements start.
using Phase = std::pair<const Value *, uint64_t>;

class Separator {
public:
  Outcome operator()(Instruction &Access);

private:
  void findPhases(const Function &F);

  /// Nothing for a group with several.
  DenseMap<Group, std::optional<Phase>> Phases;
};

} // namespace

static uint64_t elementBytes(const Instruction &Access) {
  Type *Element = getLoadStoreType(&Access)->getScalarType();
  return !Element->isSingleValueType()
             ? 1
             : Access.getDataLayout().getTypeStoreSize(Element).getFixedValue();
}

static Group groupOf(const Instruction &Access) {
  const Value *Object =
      getUnderlyingObject(getLoadStorePointerOperand(&Access));
  // The pass compares the sides of two selects with one condition.
  if (const auto *Select = dyn_cast<SelectInst>(Object))
    Object = Select->getCondition();
  return {Object, elementBytes(Access)};
}

void Separator::findPhases(const Function &F) {
  for (const Instruction &I : instructions(F)) {
    const Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer)
      continue;
    int64_t Offset = 0;
    const Value *Base =
        GetPointerBaseWithConstantOffset(Pointer, Offset, F.getDataLayout());
    Phase Own = {Base, uint64_t(Offset) % elementBytes(I)};
    std::optional<Phase> &Shared =
        Phases.try_emplace(groupOf(I), Own).first->second;
    if (Shared != Own)
      Shared.reset();
  }
}

Outcome Separator::operator()(Instruction &Access) {
  if (getLoadStoreAlignment(&Access) >= elementBytes(Access))
    return Outcome::Unchanged;
  if (Phases.empty())
    findPhases(*Access.getFunction());
  if (Phases.lookup(groupOf(Access)))
    return Outcome::Unchanged;
  Use &Pointer = Access.getOperandUse(isa<StoreInst>(Access));
  Pointer.set(new FreezeInst(Pointer, "", Access.getIterator()));
  return Outcome::Changed;
}

IRGuard quadrille::guardOddOverlap(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Load, Instruction::Store}, Separator());
}
