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
  auto *Call = dyn_cast<MemIntrinsic>(&I);
  if (!Call)
    return Outcome::Unchanged;
  const DataLayout &DL = I.getDataLayout();
  SmallVector<Type *, 3> Types = {Call->getRawDest()->getType()};
  if (auto *Copy = dyn_cast<MemTransferInst>(Call))
    Types.push_back(Copy->getRawSource()->getType());
  unsigned Width = std::max(DL.getIndexTypeSizeInBits(Types.front()),
                            DL.getIndexTypeSizeInBits(Types.back()));
  Value *Length = Call->getLength();
  if (Length->getType()->getIntegerBitWidth() >= Width ||
      isKnownNonNegative(Length, DL))
    return Outcome::Unchanged;

  IRBuilder<> B(Call);
  Types.push_back(B.getIntNTy(Width));
  Use &Given = Call->getArgOperandUse(2);
  Given.set(B.CreateZExt(Length, Types.back()));
  Call->removeParamAttr(Given.getOperandNo(), Attribute::Range);
  Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
      I.getModule(), Call->getIntrinsicID(), Types));
  return Outcome::Changed;
}

IRGuard quadrille::guardNarrowLength(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Call}, extendLength);
}
