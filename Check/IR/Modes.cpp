//===- Modes.cpp - Which lanes an instruction runs in ---------------------===//

#include "IR/Modes.h"
#include "IR/Effects/Effects.h"
#include "IR/Effects/ImageOperands.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

using UseTest = function_ref<bool(const Use &)>;
using Slice = DenseSet<const Instruction *>;

static bool needsHelpers(const Use &U, bool HasDerivatives) {
  const auto *Call = dyn_cast<IntrinsicInst>(U.getUser());
  if (!Call)
    return false;
  if (Call->getIntrinsicID() == Intrinsic::amdgcn_wqm)
    return U.getOperandNo() == 0;
  if (!HasDerivatives || !U->getType()->isFloatingPointTy())
    return false;
  std::optional<ImageOperands> Image = ImageOperands::of(*Call);
  return Image && Image->takesDerivatives() &&
         U.getOperandNo() - Image->Coordinates < gradientCount(Image->Dim);
}

bool ir::asksForHelpers(const Instruction &I, bool HasDerivatives) {
  return any_of(I.operands(),
                [&](const Use &U) { return needsHelpers(U, HasDerivatives); });
}

static bool needsWholeWave(const Use &U) {
  Intrinsic::ID ID = intrinsicOf(*U.getUser());
  return ID == Intrinsic::amdgcn_strict_wwm || ID == Intrinsic::amdgcn_wwm;
}

static bool needsWholeQuad(const Use &U) {
  return intrinsicOf(*U.getUser()) == Intrinsic::amdgcn_strict_wqm;
}

/// Whether other lanes can run \p I, and leave no trace.
static bool canWiden(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return !isa<AtomicRMWInst, AtomicCmpXchgInst, AllocaInst>(I);
  if (!isa<IntrinsicInst>(Call))
    return Call->isInlineAsm();
  return !Call->mayWriteToMemory();
}

/// The instructions that the uses in \p Asks depend on, as far as \p Joins
/// takes them and \p Passes leads on.
static Slice sliceOf(const Function &F, UseTest Asks,
                     function_ref<bool(const Instruction &)> Joins,
                     UseTest Passes) {
  Slice Found;
  SmallVector<const Instruction *> Pending;
  auto Follow = [&](const Instruction &User, UseTest Test) {
    for (const Use &U : User.operands())
      if (const auto *I = dyn_cast<Instruction>(U);
          I && Test(U) && Joins(*I) && Found.insert(I).second)
        Pending.push_back(I);
  };
  for (const Instruction &I : instructions(F))
    if (isa<IntrinsicInst>(I))
      Follow(I, Asks);
  while (!Pending.empty())
    Follow(*Pending.pop_back_val(), Passes);
  return Found;
}

/// The part of \p Whole that nothing else reads.
static Slice exclusivePartOf(Slice Whole, UseTest Asks, UseTest Passes) {
  SmallVector<const Instruction *> Pending(Whole.begin(), Whole.end());
  auto StaysInside = [&](const Use &U) {
    const auto *User = cast<Instruction>(U.getUser());
    return (Whole.contains(User) && Passes(U)) || Asks(U) ||
           (User->use_empty() && !User->isTerminator() &&
            !User->mayHaveSideEffects());
  };
  while (!Pending.empty()) {
    const Instruction *I = Pending.pop_back_val();
    if (!Whole.contains(I) || all_of(I->uses(), StaysInside))
      continue;
    Whole.erase(I);
    for (const Value *Operand : I->operand_values())
      if (const auto *Source = dyn_cast<Instruction>(Operand))
        Pending.push_back(Source);
  }
  return Whole;
}

DenseMap<const Instruction *, Mode> ir::findModes(const Function &F,
                                                  bool HasDerivatives) {
  DenseMap<const Instruction *, Mode> Modes;

  auto NeedsHelpers = [&](const Use &U) {
    return needsHelpers(U, HasDerivatives);
  };
  auto Always = [](const Use &) { return true; };
  for (const Instruction *I : exclusivePartOf(
           sliceOf(F, NeedsHelpers, canWiden, Always), NeedsHelpers, Always))
    Modes[I].FeedsOnlyWQM = true;

  // The extra lanes end at a phi, and at the copy that ends a strict region.
  auto Joins = [](const Instruction &I) {
    return canWiden(I) && !isa<PHINode>(I) &&
           none_of(I.operands(), [](auto &U) {
             return needsWholeWave(U) || needsWholeQuad(U);
           });
  };
  auto JoinsOrIsPhi = [&](const Instruction &I) {
    return isa<PHINode>(I) || Joins(I);
  };
  auto Passes = [](const Use &U) {
    return U.getOperandNo() != 0 ||
           intrinsicOf(*U.getUser()) != Intrinsic::amdgcn_set_inactive;
  };
  for (auto [Asks, Strict] : {std::pair(&needsWholeQuad, Strictness::Quad),
                              std::pair(&needsWholeWave, Strictness::Wave)}) {
    for (const Instruction *I : sliceOf(F, Asks, JoinsOrIsPhi, Passes))
      Modes[I].AtMost = Strict;
    Slice Widened = sliceOf(F, Asks, Joins, Passes);
    Slice Exclusive = exclusivePartOf(Widened, Asks, Passes);
    for (const Instruction *I : Widened) {
      Modes[I].Strict = Strict;
      Modes[I].FeedsOnlyStrict = Exclusive.contains(I);
    }
  }

  for (const Instruction &I : instructions(F))
    if (intrinsicOf(I) == Intrinsic::amdgcn_lds_param_load)
      Modes[&I].Strict = std::max(Modes[&I].Strict, Strictness::Quad);
  return Modes;
}
