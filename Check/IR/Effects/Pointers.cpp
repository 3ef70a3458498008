//===- Pointers.cpp - The stack, and the bits of addresses ----------------===//

#include "IR/Effects/Effects.h"
#include "IR/Shape.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

static Action prepareAlloca(const AllocaInst &Alloca) {
  if (Alloca.getAddressSpace() != AMDGPUAS::PRIVATE_ADDRESS ||
      Alloca.getAllocatedType()->isScalableTy())
    return {};
  uint64_t Each =
      Alloca.getDataLayout().getTypeAllocSize(Alloca.getAllocatedType());
  bool StartsDead = any_of(Alloca.users(), [](const User *U) {
    return intrinsicOf(*U) == Intrinsic::lifetime_start;
  });
  return [Each, StartsDead, Alignment = Alloca.getAlign()](Wave &W) {
    uint64_t Most = 0;
    for (unsigned Lane : LanesIn(W.active())) {
      const Scalar &Count = W.scalar(0, Lane);
      if (W.doubtOf(Count) != Doubt::None)
        return W.stop(Ending::Undecided, "the size of a stack slot is open");
      Most = std::max(Most, Count.Bits.getLimitedValue());
    }
    if (!W.allocate(SaturatingMultiply(Most, Each), Alignment, W.active()))
      return;
    W.Stack.back().Dead = StartsDead ? ~LaneMask(0) : 0;
    W.fill(Scalar(32, W.Stack.back().Address));
  };
}

static Action markLifetime(bool Starts) {
  return [Starts](Wave &W) {
    const Scalar &Pointer = W.scalar(0, firstOf(W.active()));
    for (StackSlot &Slot : W.Stack) {
      if (Pointer.Bits != Slot.Address)
        continue;
      Slot.Dead = Starts ? Slot.Dead & ~W.active() : Slot.Dead | W.active();
      for (unsigned Lane : LanesIn(Starts ? W.active() : 0))
        W.Group.Into.Final.forget(
            Place::ofPrivate(W.threadOf(Lane), Slot.Address), Slot.Size);
    }
  };
}

static void saveStack(Wave &W) {
  W.fill(Scalar(32, W.Stack.empty() ? FirstStackSlot - 1
                                    : W.Stack.back().Address + 1));
}

static void restoreStack(Wave &W) {
  uint64_t Top = W.uniform(0).Bits.getLimitedValue();
  for (StackSlot &Slot : drop_begin(W.Stack, W.frame().SlotsBelow))
    if (Slot.Address > Top)
      Slot.Dead |= W.active();
  while (W.Stack.size() > W.frame().SlotsBelow &&
         W.Stack.back().Address > Top && !(W.Live & ~W.Stack.back().Dead))
    W.Stack.pop_back();
}

static Action prepareCast(const Instruction &I) {
  unsigned From = I.getOperand(0)->getType()->getPointerAddressSpace(),
           To = I.getType()->getPointerAddressSpace();
  return [From, To](Wave &W) {
    uint32_t HighBits = W.Group.Given.launch().HighAddressBits;
    W.compute([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      for (auto [Pointer, Into] : zip(W.in(0, Lane), Result)) {
        std::optional<Scalar> Cast = castPointer(Pointer, From, To, HighBits);
        if (!Cast)
          return refuse(W);
        Into = *Cast;
        // What is cut off an address of ours is no address any more.
        const Addresses &Objects = W.Group.Code.Objects;
        if (Objects.isChosen(Pointer.Bits, From) &&
            !Objects.isChosen(Into.Bits, To))
          blur(Into, Doubt::Undef);
      }
    });
  };
}

/// Runs \p Plain, and then lets \p Amend go over each leaf of the result.
static Action amended(
    Action Plain,
    std::function<void(Wave &, unsigned Lane, unsigned Leaf, Scalar &)> Amend) {
  if (!Plain)
    return {};
  return [Plain = std::move(Plain), Amend = std::move(Amend)](Wave &W) {
    Plain(W);
    W.amend([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      for (auto [Leaf, Value] : enumerate(Result))
        Amend(W, Lane, Leaf, Value);
    });
  };
}

static bool isDifferenceOfAddresses(const Value &V) {
  const auto *I = dyn_cast<BinaryOperator>(&V);
  return I && I->getOpcode() == Instruction::Sub &&
         all_of(I->operand_values(), IsaPred<PtrToIntOperator>);
}

/// Whether the integer only goes into other addresses, or into differences.
static bool staysHidden(const Instruction &Address) {
  SmallPtrSet<const Value *, 8> Seen;
  SmallVector<const Value *> Pending = {&Address};
  while (!Pending.empty())
    for (const User *U : Pending.pop_back_val()->users()) {
      if (isa<IntToPtrInst>(U) || isDifferenceOfAddresses(*U))
        continue;
      if (!is_contained({Instruction::Add, Instruction::And, Instruction::Or},
                        Operator::getOpcode(U)))
        return false;
      if (Seen.insert(U).second)
        Pending.push_back(U);
    }
  return true;
}

static Action preparePtrToInt(const Instruction &I, Program &Whole) {
  if (staysHidden(I))
    return {};
  unsigned AddressSpace = I.getOperand(0)->getType()->getPointerAddressSpace();
  unsigned LowBits =
      computeKnownBits(I.getOperand(0), Whole.Layout).countMinTrailingZeros();
  return amended(
      prepareLocal(I, Whole.Chip),
      [=](Wave &W, unsigned Lane, unsigned Leaf, Scalar &Result) {
        Scalar Pointer = W.in(0, Lane)[Leaf];
        if (!W.Group.Code.Objects.isChosen(Pointer.Bits, AddressSpace))
          return;
        W.Group.hide(Pointer, AddressSpace);
        unsigned Width = std::min(Result.width(), Pointer.width());
        Result.Open.setBits(std::min(LowBits, Width), Width);
      });
}

/// Only within an object do two addresses of ours have an order or a distance.
static Action prepareRelation(const Instruction &I, Type &Pointer,
                              Program &Whole) {
  return amended(prepareLocal(I, Whole.Chip),
                 [AddressSpace = Pointer.getPointerAddressSpace()](
                     Wave &W, unsigned Lane, unsigned Leaf, Scalar &Result) {
                   const Addresses &Objects = W.Group.Code.Objects;
                   const APInt &A = W.in(0, Lane)[Leaf].Bits,
                               &B = W.in(1, Lane)[Leaf].Bits;
                   if ((Objects.isChosen(A, AddressSpace) ||
                        Objects.isChosen(B, AddressSpace)) &&
                       (A - B).abs().uge(ObjectGap))
                     blur(Result, Doubt::Undef);
                 });
}

static Action testAperture(uint32_t Aperture) {
  return [Aperture](Wave &W) {
    W.compute([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      OperandReader Read(W, Lane);
      bool IsInside = Hi_32(Read(0)) == Aperture;
      Result[0] = Read.result(Scalar(1, IsInside));
    });
  };
}

/// The operands are the base, the stride, the size and the last dword.
static void makeDescriptor(Wave &W) {
  W.compute([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
    SmallVector<Scalar, 5> Parts;
    if ((*W.step().Result.Fallback)[0][0].width() == 160)
      Parts.emplace_back(32, 0);
    Parts.append({extractBits(W.scalar(0, Lane), 0, 48), W.scalar(1, Lane),
                  extractBits(W.scalar(2, Lane), 0, 32), W.scalar(3, Lane)});
    Result[0] = concatenate(Parts);
  });
}

Action ir::preparePointerOperation(Step &S, Program &Whole) {
  const Instruction &I = *S.Source;
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
    return prepareAlloca(*Alloca);
  if (isa<AddrSpaceCastInst>(I))
    return prepareCast(I);
  if (isa<PtrToIntInst, PtrToAddrInst>(I))
    return preparePtrToInt(I, Whole);
  if (isa<IntToPtrInst>(I))
    return amended(prepareLocal(I, Whole.Chip),
                   [](Wave &W, unsigned, unsigned, Scalar &Result) {
                     W.Group.reveal(Result);
                   });
  if (isDifferenceOfAddresses(I))
    return prepareRelation(
        I, *cast<User>(I.getOperand(0))->getOperand(0)->getType(), Whole);
  if (const auto *Compare = dyn_cast<ICmpInst>(&I);
      Compare && Compare->isRelational() &&
      I.getOperand(0)->getType()->isPtrOrPtrVectorTy())
    return prepareRelation(I, *I.getOperand(0)->getType(), Whole);

  switch (intrinsicOf(I)) {
  case Intrinsic::lifetime_start:
    return markLifetime(true);
  case Intrinsic::lifetime_end:
    return markLifetime(false);
  case Intrinsic::stacksave:
    return saveStack;
  case Intrinsic::stackrestore:
    return restoreStack;
  case Intrinsic::amdgcn_addrspacecast_nonnull:
    return prepareCast(I);
  case Intrinsic::amdgcn_is_shared:
    return testAperture(layout::LocalAperture);
  case Intrinsic::amdgcn_is_private:
    return testAperture(layout::PrivateAperture);
  case Intrinsic::amdgcn_make_buffer_rsrc:
    if (Whole.Chip.has("45-bit-num-records-buffer-resource") ||
        widthOfLeaf(*I.getOperand(0)->getType(), Whole.Layout) != 64 ||
        !is_contained({128u, 160u}, widthOfLeaf(*I.getType(), Whole.Layout)))
      return {};
    return makeDescriptor;
  default:
    return {};
  }
}
