//===- NarrowLength.cpp - A length has no sign ----------------------------===//
//
// Stock pass: pre-isel-intrinsic-lowering
// Trigger:    A memset, memcpy or memmove whose length is narrower than a
//             pointer, and has its top bit set. The counter of the loop that it
//             makes is an index, and so goes negative.
// Remedy:     Extend the length with zeros.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Outcome extendLength(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!isa_and_present<MemIntrinsic, MemSetPatternInst>(Call))
    return Outcome::Unchanged;
  const DataLayout &DL = I.getDataLayout();
  SmallVector<Type *, 3> Types = {Call->getArgOperand(0)->getType()};
  if (!isa<MemSetInst>(Call))
    Types.push_back(Call->getArgOperand(1)->getType());
  unsigned Width = DL.getIndexTypeSizeInBits(Types.front());
  if (isa<MemTransferInst>(Call))
    Width = std::max(Width, DL.getIndexTypeSizeInBits(Types.back()));
  Use &Length = Call->getArgOperandUse(2);
  if (Length->getType()->getIntegerBitWidth() >= Width ||
      isKnownNonNegative(Length, DL))
    return Outcome::Unchanged;

  IRBuilder<> B(Call);
  Types.push_back(B.getIntNTy(Width));
  Length.set(B.CreateZExt(Length, Types.back()));
  Call->removeParamAttr(Length.getOperandNo(), Attribute::Range);
  Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
      I.getModule(), Call->getIntrinsicID(), Types));
  return Outcome::Changed;
}

IRGuard quadrille::guardNarrowLength(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, extendLength);
}
