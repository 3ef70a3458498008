//===- MixedStrides.cpp - One index, two element types --------------------===//
//
// Stock pass: load-store-vectorizer
// Trigger:    Two addresses with one base, extended indices and different
//             element types. It takes the stride of the first for both, and
//             merges accesses that are apart.
// Remedy:     Put a cast that does nothing behind the extension of the later
//             one.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"

using namespace llvm;
using namespace quadrille;

IRGuard quadrille::guardMixedStrides(Function &, const TargetMachine &) {
  return IRGuard(
      {Instruction::GetElementPtr},
      [FirstTypes =
           DenseMap<const Value *, const Type *>()](Instruction &I) mutable {
        auto &Address = cast<GetElementPtrInst>(I);
        Use &Last = Address.getOperandUse(Address.getNumIndices());
        if (!isa<SExtInst, ZExtInst>(Last))
          return Outcome::Unchanged;
        const Type *Ty = Address.getSourceElementType();
        if (FirstTypes.try_emplace(Address.getPointerOperand(), Ty)
                .first->second == Ty)
          return Outcome::Unchanged;
        Last.set(new BitCastInst(Last, Last->getType(), "", I.getIterator()));
        return Outcome::Changed;
      });
}
