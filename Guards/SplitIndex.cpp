//===- SplitIndex.cpp - A constant stays inside a sum that wraps ----------===//
//
// Stock pass: separate-const-offset-from-gep
// Trigger:    A constant in an index that is extended. It moves that out of a
//             sum that may wrap if the address is inbounds, or the sum is
//             truncated; and it negates a constant before it extends it.
// Remedy:     Put a cast that does nothing behind such a sum, truncation or
//             difference.
// Upstream:   llvm/llvm-project pull requests 183402 and 221381
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// The extensions between an address and a part of its index.
enum Extensions : unsigned { None = 0, Sign = 1, Zero = 2 };

class IndexWalker {
public:
  Outcome operator()(Instruction &Address);

private:
  DenseSet<std::pair<const Instruction *, unsigned>> Seen;
};

} // namespace

static bool mayLoseConstantWrongly(const Instruction &Part, unsigned Above) {
  if (Part.getOpcode() == Instruction::Add)
    return (Above & Sign && !Part.hasNoSignedWrap()) ||
           (Above & Zero && !Part.hasNoUnsignedWrap());
  return Above != None &&
         (Part.getOpcode() == Instruction::Sub || isa<TruncInst>(Part));
}

Outcome IndexWalker::operator()(Instruction &Address) {
  unsigned Width =
      Address.getDataLayout().getIndexTypeSizeInBits(Address.getType());
  SmallVector<std::pair<Use *, unsigned>> Work;
  for (Use &Index : cast<GetElementPtrInst>(Address).indices())
    Work.emplace_back(
        &Index, Index->getType()->getScalarSizeInBits() < Width ? Sign : None);

  bool Changed = false;
  while (!Work.empty()) {
    auto [Read, Above] = Work.pop_back_val();
    auto *Part = dyn_cast<Instruction>(Read->get());
    if (!Part ||
        (!isa<SExtInst, ZExtInst, TruncInst>(Part) &&
         !is_contained({Instruction::Add, Instruction::Sub, Instruction::Or},
                       Part->getOpcode())))
      continue;
    if (mayLoseConstantWrongly(*Part, Above)) {
      hideBehindCast(*Read);
      Changed = true;
    } else if (Seen.insert({Part, Above}).second) {
      unsigned Below = isa<ZExtInst>(Part)   ? Zero
                       : isa<SExtInst>(Part) ? Above | Sign
                                             : Above;
      for (Use &Input : Part->operands())
        Work.emplace_back(&Input, Below);
    }
  }
  return changedIf(Changed);
}

IRGuard quadrille::guardSplitIndex(Function &, const TargetMachine &) {
  return IRGuard({Instruction::GetElementPtr}, IndexWalker());
}
