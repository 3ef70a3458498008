//===- LoadsAndStores.cpp - Memory, through pointers ----------------------===//

#include "IR/Effects/Atomics.h"
#include "IR/Effects/Effects.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

/// Null unless \p Pointer is based on one argument of the entry function.
static const Argument *baseOf(const Value &Pointer, const Program &Whole) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(&Pointer, Objects, nullptr, 32);
  const auto *Base =
      Objects.size() == 1 ? dyn_cast<Argument>(Objects.front()) : nullptr;
  return Base && Base->getParent() == &Whole.Entry ? Base : nullptr;
}

/// Notes the claims of an access through operand \p Number, and returns the way
/// to it.
static FindAccess through(Step &S, const Program &Whole, unsigned Number,
                          Type &Ty, Align Alignment) {
  const Instruction &I = *S.Source;
  const Value &Pointer = *I.getOperand(Number);
  unsigned AddressSpace = Pointer.getType()->getPointerAddressSpace();
  uint64_t Bytes = Whole.Layout.getTypeStoreSize(&Ty);
  S.Memory.Base = baseOf(Pointer, Whole);
  S.Memory.IsOrdered = I.isAtomic() || I.isVolatile();
  if (!isa<LoadInst>(I))
    S.Memory.Writes = spacesBehind(AddressSpace);
  return [=](Wave &W, unsigned Lane) {
    return Access::through(W, Lane, W.scalar(Number, Lane), AddressSpace, Bytes,
                           Alignment);
  };
}

static Action prepareLoad(Step &S, const Program &Whole, const LoadInst &Load) {
  unsigned AddressSpace = Load.getPointerAddressSpace();
  FindAccess Find = through(S, Whole, 0, *Load.getType(), Load.getAlign());
  const Argument *Base = S.Memory.Base;
  S.Memory.IsInvariant =
      AMDGPU::isConstantAddressSpace(AddressSpace) ||
      Load.hasMetadata(LLVMContext::MD_invariant_load) ||
      (Base && Base->hasNoAliasAttr() && Base->onlyReadsMemory());
  bool IsPerLane = spacesBehind(AddressSpace) & spaceBit(Space::Private);
  const auto *Address = dyn_cast<Instruction>(Load.getPointerOperand());
  bool IsSaidUniform = Address && Address->getMetadata("amdgpu.uniform");

  return [=, Layout = Shape(*Load.getType(), Whole.Layout)](Wave &W) {
    bool IsBroken = IsSaidUniform && W.doubtOf(W.uniform(0)) == Doubt::Undef;
    auto Read = [&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      Find(W, Lane).load(Layout, W.step().Source, Result);
      for (Scalar &Leaf : Result)
        blur(Leaf, IsBroken ? Doubt::Undef : Doubt::None);
    };
    if (IsPerLane || !W.SkippedStores.empty())
      W.computeEach(Read);
    else
      W.compute(Read);
  };
}

static Action prepareStore(Step &S, const Program &Whole,
                           const StoreInst &Store) {
  Type &Ty = *Store.getValueOperand()->getType();
  return [Find = through(S, Whole, 1, Ty, Store.getAlign()),
          Layout = Shape(Ty, Whole.Layout)](Wave &W) {
    W.forEachLane(W.active(), [&](unsigned Lane) {
      Find(W, Lane).store(Layout, W.in(0, Lane));
    });
  };
}

/// For memcpy, memmove and memset.
static void fillBytes(Wave &W, unsigned Lane) {
  const auto &Call = cast<MemIntrinsic>(*W.step().Source);
  const Scalar &Length = W.scalar(2, Lane);
  if (W.doubtOf(Length) != Doubt::None)
    return W.guess(only(Lane));
  uint64_t Bytes = Length.Bits.getLimitedValue();
  // The machine may take one instruction for each byte.
  W.Group.Into.Steps += Bytes / W.Size;
  if (Bytes > W.Group.Limit.Bytes || W.Group.Into.Steps > W.Group.Limit.Steps)
    return W.stop(Ending::OverBudget, "copying or setting " + Twine(Bytes) +
                                          " bytes is over the budget of " +
                                          Twine(W.Group.Limit.Steps) +
                                          " steps");

  Access To =
      Access::through(W, Lane, W.scalar(0, Lane), Call.getDestAddressSpace(),
                      Bytes, Call.getDestAlign().valueOrOne());
  const auto *Transfer = dyn_cast<MemTransferInst>(&Call);
  if (!Transfer) {
    for (uint64_t Offset = 0; Offset != Bytes; ++Offset)
      To.store(Offset, W.scalar(1, Lane));
    return;
  }
  Access From = Access::through(W, Lane, W.scalar(1, Lane),
                                Transfer->getSourceAddressSpace(), Bytes,
                                Transfer->getSourceAlign().valueOrOne());
  Place A = To.place(), B = From.place();
  if (uint64_t Apart = AbsoluteDifference(A.Address, B.Address);
      isa<MemCpyInst>(Call) && A.In == B.In && Apart && Apart < Bytes)
    return W.undefined("a copy onto itself");
  To.copyFrom(From, Bytes);
}

Action ir::prepareLoadOrStore(Step &S, Program &Whole) {
  const Instruction &I = *S.Source;
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return prepareLoad(S, Whole, *Load);
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return prepareStore(S, Whole, *Store);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return prepareAtomic(
        S, {Update->getOperation(), 1, std::nullopt},
        through(S, Whole, 0, *I.getType(), Update->getAlign()));
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return prepareAtomic(
        S, {AtomicRMWInst::Xchg, 2, 1},
        through(S, Whole, 0, *I.getOperand(1)->getType(), Swap->getAlign()));
  if (const auto *Call = dyn_cast<MemIntrinsic>(&I)) {
    S.Memory.Writes = spacesBehind(Call->getDestAddressSpace());
    return [](Wave &W) {
      W.forEachLane(W.active(), [&](unsigned Lane) { fillBytes(W, Lane); });
    };
  }

  auto Update = [&](AtomicRMWInst::BinOp Operation) {
    return prepareAtomic(S, {Operation, 1, std::nullopt},
                         through(S, Whole, 0, *I.getType(),
                                 Whole.Layout.getABITypeAlign(I.getType())));
  };
  switch (intrinsicOf(I)) {
  case Intrinsic::amdgcn_flat_atomic_fmin_num:
  case Intrinsic::amdgcn_global_atomic_fmin_num:
    return Update(AtomicRMWInst::FMin);
  case Intrinsic::amdgcn_flat_atomic_fmax_num:
  case Intrinsic::amdgcn_global_atomic_fmax_num:
    return Update(AtomicRMWInst::FMax);
  default:
    return {};
  }
}
