//===- PoisonElement.cpp - Poison stays in its own element ----------------===//
//
// Stock pass: legalizer, amdgpu-postlegalizer-combiner
// Trigger:    An element that is poison, and shares a dword with others. They
//             drop its mask for bits that are known to be zero, but known bits
//             say nothing of poison. So the rest of its register spoils them.
// Remedy:     Give a value to whatever such elements are computed from.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace quadrille;

static bool packsElements(const Instruction &I) {
  return I.getType()->isVectorTy() && I.getType()->getScalarSizeInBits() % 32;
}

/// Whether the known bits of \p I may come from those of its inputs.
static bool passesBitsOn(const Instruction &I) {
  if (isa<PHINode, SelectInst, BitCastInst, ExtractElementInst,
          InsertElementInst, ShuffleVectorInst, ExtractValueInst,
          InsertValueInst>(I))
    return true;
  return !I.getType()->isFPOrFPVectorTy() && !I.mayReadOrWriteMemory() &&
         !isa<CmpInst>(I);
}

static bool limitAmount(Instruction &Shift) {
  unsigned Width = Shift.getType()->getScalarSizeInBits();
  Value *Amount = Shift.getOperand(1);
  if (!isPowerOf2_32(Width) ||
      computeKnownBits(Amount, Shift.getDataLayout()).getMaxValue().ult(Width))
    return false;
  Shift.setOperand(1, IRBuilder<>(&Shift).CreateAnd(Amount, Width - 1));
  return true;
}

/// Makes \p I give a value for all inputs.
static bool definePoison(Instruction &I) {
  // A compare gives one bit whatever it reads. With noundef, poison would be
  // undefined behaviour.
  if (!I.getType()->isIntOrIntVectorTy() || isa<CmpInst>(I) ||
      I.hasMetadata(LLVMContext::MD_noundef))
    return false;
  bool Changed = I.isShift() && limitAmount(I);
  if (matchIntrinsic(&I, {Intrinsic::ctlz, Intrinsic::cttz}) &&
      cast<ConstantInt>(I.getOperand(1))->isOne()) {
    I.setOperand(1, ConstantInt::getFalse(I.getContext()));
    Changed = true;
  } else if (const auto *Call = dyn_cast<CallBase>(&I);
             Call && Call->hasRetAttr(Attribute::NoUndef)) {
    return false;
  }
  Changed |= I.hasPoisonGeneratingAnnotations();
  I.dropPoisonGeneratingAnnotations();
  return Changed;
}

IRGuard quadrille::guardPoisonElement(Function &, const TargetMachine &) {
  return [Seen = SmallPtrSet<Instruction *, 16>()](Instruction &Root) mutable {
    if (!packsElements(Root))
      return Outcome::Unchanged;
    bool Changed = false;
    SmallVector<Value *> Pending = {&Root};
    while (!Pending.empty()) {
      auto *I = dyn_cast<Instruction>(Pending.pop_back_val());
      if (!I || !Seen.insert(I).second)
        continue;
      if (passesBitsOn(*I))
        append_range(Pending, I->operands());
      Changed |= definePoison(*I);
    }
    return changedIf(Changed);
  };
}
