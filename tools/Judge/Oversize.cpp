//===- Oversize.cpp - Values too large to compile or to run ---------------===//

#include "Oversize.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quadrille;

static constexpr uint64_t MostBytes = 1 << 14;

/// Even a part with no size counts as a byte, since it takes time all the same.
static bool isOversize(Type &Whole, const DataLayout &Layout) {
  SmallVector<std::pair<Type *, uint64_t>> Pending = {{&Whole, 1}};
  uint64_t Bytes = 0;
  while (!Pending.empty() && Bytes <= MostBytes) {
    auto [Ty, Count] = Pending.pop_back_val();
    if (Ty->isArrayTy() && Ty->getArrayNumElements()) {
      Pending.emplace_back(
          Ty->getArrayElementType(),
          SaturatingMultiply(Count, Ty->getArrayNumElements()));
    } else if (Ty->isStructTy() && Ty->getStructNumElements()) {
      for (Type *Member : Ty->subtypes())
        Pending.emplace_back(Member, Count);
    } else {
      uint64_t Size = Ty->isSized() && !Ty->isAggregateType()
                          ? Layout.getTypeStoreSize(Ty).getKnownMinValue()
                          : 1;
      Bytes = SaturatingMultiplyAdd(Count, Size, Bytes);
    }
  }
  return Bytes > MostBytes;
}

Error judge::checkSizes(const Module &M) {
  SmallPtrSet<Type *, 32> Seen;
  auto IsOversize = [&](const Value &V) {
    return Seen.insert(V.getType()).second &&
           isOversize(*V.getType(), M.getDataLayout());
  };
  auto HasOversize = [&](const Instruction &I) {
    return IsOversize(I) ||
           any_of(make_pointee_range(I.operand_values()), IsOversize);
  };
  for (const Function &F : M)
    if (any_of(F.args(), IsOversize) || any_of(instructions(F), HasOversize))
      return createStringError("@" + F.getName() +
                               " has a value of more than " + Twine(MostBytes) +
                               " bytes");
  return Error::success();
}
