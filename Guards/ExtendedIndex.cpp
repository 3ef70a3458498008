//===- ExtendedIndex.cpp - Neighbours only in a narrow type ---------------===//
//
// Stock pass: load-store-vectorizer
// Trigger:    Two addresses with one base and extended indices. It takes the
//             stride of the first for both, scales their distance in the narrow
//             type, and misses that one index may wrap. So it merges accesses
//             that are apart.
// Remedy:     Put a cast that does nothing behind the extension of the later
//             one. ScalarEvolution still finds true neighbours.
// Upstream:   llvm/llvm-project pull request 223500
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;
using namespace quadrille;

using PointerSet = SmallPtrSet<const Value *, 8>;

static Outcome hideExtension(GetElementPtrInst &Address, PointerSet &Bases) {
  Use &Last = Address.getOperandUse(Address.getNumIndices());
  if (!isa<SExtInst, ZExtInst>(Last) ||
      Bases.insert(Address.getPointerOperand()).second)
    return Outcome::Unchanged;
  hideBehindCast(Last);
  return Outcome::Changed;
}

IRGuard quadrille::guardExtendedIndex(Function &, const TargetMachine &) {
  return IRGuard({Instruction::GetElementPtr},
                 [Bases = PointerSet()](Instruction &I) mutable {
                   return hideExtension(cast<GetElementPtrInst>(I), Bases);
                 });
}
