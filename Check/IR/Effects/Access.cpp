//===- Access.cpp - One lane's way to memory ------------------------------===//

#include "IR/Effects/Access.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

Spaces ir::spacesBehind(unsigned AddressSpace) {
  switch (AddressSpace) {
  case AMDGPUAS::FLAT_ADDRESS:
    return spaceBit(Space::Global) | spaceBit(Space::Local) |
           spaceBit(Space::Private);
  case AMDGPUAS::LOCAL_ADDRESS:
    return spaceBit(Space::Local);
  case AMDGPUAS::REGION_ADDRESS:
    return spaceBit(Space::Region);
  case AMDGPUAS::PRIVATE_ADDRESS:
    return spaceBit(Space::Private);
  default:
    return spaceBit(Space::Global);
  }
}

static Place placeOf(const Wave &W, unsigned Lane, uint64_t Pointer,
                     unsigned AddressSpace) {
  switch (AddressSpace) {
  case AMDGPUAS::FLAT_ADDRESS:
    return Place::ofFlat(W.threadOf(Lane), Pointer);
  case AMDGPUAS::LOCAL_ADDRESS:
    return {Space::Local, Pointer};
  case AMDGPUAS::REGION_ADDRESS:
    return {Space::Region, Pointer};
  case AMDGPUAS::PRIVATE_ADDRESS:
    return Place::ofPrivate(W.threadOf(Lane), Pointer);
  case AMDGPUAS::CONSTANT_ADDRESS_32BIT:
    return {Space::Global,
            Make_64(W.Group.Given.launch().HighAddressBits, Pointer)};
  default:
    return {Space::Global, Pointer};
  }
}

Access Access::through(Wave &W, unsigned Lane, const Scalar &Pointer,
                       unsigned AddressSpace, uint64_t Bytes, Align Alignment) {
  const APInt &Bits = Pointer.Bits;
  Doubt Address = W.doubtOf(Pointer);
  if (Pointer.width() >= 160) {
    // From the lowest bit up: an offset, perhaps an index, and a descriptor.
    BufferAccess Buffer;
    Buffer.Offset = Bits.extractBitsAsZExtValue(32, 0);
    if (Pointer.width() > 160)
      Buffer.Index = Bits.extractBitsAsZExtValue(32, 32);
    for (auto [I, Word] : enumerate(Buffer.Descriptor))
      Word = Bits.extractBitsAsZExtValue(32, Pointer.width() - 128 + 32 * I);
    if (Address == Doubt::None &&
        Buffer.Offset % std::min<uint64_t>(Alignment.value(), 4))
      W.undefined("an access that is less aligned than it says");
    return inBuffer(W, Lane, Buffer, Bytes, Address);
  }

  Place At = placeOf(W, Lane, Bits.getLimitedValue(), AddressSpace);
  // Drivers set the unused high bits, even in the address of a variable.
  if (At.In == Space::Global)
    At = Place::ofPage(At.page()) + At.inPage();
  Access Found(W, Lane, {Located::Inside, At}, Address);
  if (Address == Doubt::Undef || !Bytes)
    return Found;
  if (const char *Why = Found.checkPointer(Bytes, Alignment)) {
    if (Address == Doubt::None)
      W.undefined(Why);
    Found.Address = Doubt::Undef;
  } else if (const char *Why = W.Group.Code.Objects.checkAccess(Found.place(),
                                                                Bytes, false)) {
    // Drivers send a stray load just past its table, where it does no harm.
    if (Address == Doubt::None && W.step().Memory.Writes)
      W.undefined(Why);
    Found.Address = Doubt::Undef;
  }
  return Found;
}

const char *Access::checkPointer(uint64_t Bytes, Align Alignment) const {
  Place At = Where.At;
  // Drivers claim more than they keep, and no instruction needs more than this.
  if (At.In == Space::Global)
    Alignment = std::min(Alignment, Align(4));
  if (!isAligned(Alignment, At.Address))
    return "an access that is less aligned than it says";
  if (At.In != Space::Private)
    return At.In == Space::Global && !At.Address ? "an access through null"
                                                 : nullptr;

  uint64_t Offset = Lo_32(At.Address);
  if (Offset + Bytes <= layout::StackBase && !isEntryPoint(W.Group.Code.Entry))
    return nullptr;
  const StackSlot *After = partition_point(
      W.Stack, [&](const StackSlot &Slot) { return Slot.Address <= Offset; });
  if (After == W.Stack.begin() ||
      Offset + Bytes > uint64_t(After[-1].Address) + After[-1].Size ||
      has(After[-1].Dead, Lane))
    return "an access outside its stack slot";
  return nullptr;
}

Access Access::inBuffer(Wave &W, unsigned Lane, const BufferAccess &Buffer,
                        uint64_t Bytes, Doubt Address) {
  Access Found(W, Lane, locate(Buffer, Bytes), Address);
  if (Found.Where.Bounds != Located::Inside && Bytes > 4) {
    Found.Split = Buffer;
    Found.SplitBytes = Bytes;
  }
  return Found;
}

Access Access::untracked(Wave &W, Place At) {
  Access Found(W, 0, {Located::Inside, At}, Doubt::None);
  Found.IsTracked = false;
  return Found;
}

Access Access::dwordAt(unsigned Offset) const {
  BufferAccess Dword = *Split;
  Dword.Offset += Offset;
  return {W, Lane, locate(Dword, std::min(4u, SplitBytes - Offset)), Address};
}

/// Returns whether there is a race.
bool Access::heed(Races::Finding Found) const {
  if (Found.BrokenPromise)
    W.undefined(Found.BrokenPromise);
  if (W.Group.Order->isFull())
    W.stop(Ending::Undecided, "too much memory is touched to look for races");
  return Found.IsRace;
}

Scalar Access::load(unsigned Offset, unsigned Bytes, Reader For) const {
  if (!Split)
    return loadWhole(Where.At + Offset, Bytes, For);
  SmallVector<Scalar, 2> Parts;
  for (unsigned End = Offset + Bytes; Offset != End;) {
    unsigned Part = std::min(End - Offset, 4 - Offset % 4);
    Access Dword = dwordAt(Offset & ~3u);
    Parts.push_back(Dword.loadWhole(Dword.Where.At + Offset % 4, Part, For));
    Offset += Part;
  }
  return concatenate(Parts);
}

Scalar Access::loadWhole(Place At, unsigned Bytes, Reader For) const {
  Workgroup &Group = W.Group;
  if (!IsTracked)
    return Group.Into.Final.load(At, Bytes, For);
  bool IsPrivate = At.In == Space::Private;
  if (Address == Doubt::Undef || Where.Bounds == Located::Unclear ||
      (IsPrivate && !has(W.active(), Lane)))
    return Scalar::undef(8 * Bytes);

  Doubt Why = Address;
  Scalar Value(8 * Bytes, 0);
  if (Where.Bounds == Located::Inside) {
    if (!Group.makeReady(At, Bytes))
      W.stop(Ending::NoModel, "no model of a variable's initializer");
    Value = Group.Into.Final.load(At, Bytes, For);
  }
  if (Where.Bounds == Located::Inside && !IsPrivate) {
    const Claims &Claimed = W.step().Memory;
    if (!Claimed.IsInvariant && Group.Lost & spaceBit(At.In))
      Why |= W.unsure();
    // The compiler may have handed a helper the value that it did not store.
    if (!W.SkippedStores.empty())
      for (unsigned Byte = 0; Byte < Bytes + 3; Byte += 4)
        if (W.SkippedStores.lookup(keyOfDword(At + std::min(Byte, Bytes - 1))) &
            W.acting())
          Why = Doubt::Undef;
    // A plain load that races gives undef.
    if (Group.Order && heed(Group.Order->read(At, Bytes, W.acting())))
      Why |= Claimed.IsOrdered ? Doubt::Unsure : Doubt::Undef;
  }
  blur(Value, Why);
  return Value;
}

void Access::store(unsigned Offset, const Scalar &Value) const {
  if (!Split)
    return storeWhole(Where.At + Offset, Value);
  for (unsigned Done = 0, Bytes = Value.width() / 8; Done != Bytes;) {
    unsigned Next = Offset + Done, Part = std::min(Bytes - Done, 4 - Next % 4);
    Access Dword = dwordAt(Next & ~3u);
    Dword.storeWhole(Dword.Where.At + Next % 4,
                     extractBits(Value, 8 * Done, 8 * Part));
    Done += Part;
  }
}

/// A bit for each of the first bytes in which the two may differ.
static uint64_t differingBytes(const Scalar &A, const Scalar &B) {
  APInt Differ = A.Open | B.Open | (A.Bits ^ B.Bits);
  uint64_t Bytes = 0;
  for (unsigned I = 0; I != std::min(A.width() / 8, 64u); ++I)
    Bytes |= uint64_t(Differ.extractBitsAsZExtValue(8, 8 * I) != 0) << I;
  return Bytes;
}

void Access::storeWhole(Place At, Scalar Value) const {
  Workgroup &Group = W.Group;
  Memory &Final = Group.Into.Final;
  const Claims &Claimed = W.step().Memory;
  unsigned Bytes = Value.width() / 8;
  bool IsHelper = !has(W.visible(), Lane);

  if (Address != Doubt::None || Where.Bounds == Located::Unclear) {
    if (Claimed.Writes & spaceBit(Space::Private))
      W.guess(only(Lane));
    else if (!IsHelper)
      W.loseTrackOf(Claimed.Writes, "it is open where a store goes");
  }
  // The chip drops it, but LLVM may hand its value to a later load.
  if (Where.Bounds == Located::Outside && isa<StoreInst>(W.step().Source))
    return W.undefined("a store through a buffer pointer is out of bounds");
  if (Address == Doubt::Undef || Where.Bounds == Located::Outside)
    return;
  if (At.In == Space::Private) {
    if (!IsHelper || Lo_32(At.Address) >= layout::StackBase)
      Final.store(At, Value);
    return;
  }

  // A helper stores to LDS if the compiler finds that a derivative needs it.
  if (IsHelper && (At.In != Space::Local || Claimed.IsUpdate)) {
    for (unsigned Byte = 0; Byte != Bytes; ++Byte)
      W.SkippedStores[keyOfDword(At + Byte)] |= only(Lane);
    return;
  }
  if (const char *Why = Group.Code.Objects.checkAccess(At, Bytes, true))
    return W.undefined(Why);
  if (!Group.makeReady(At, Bytes))
    W.stop(Ending::NoModel, "no model of a variable's initializer");
  if (IsHelper || Group.Order) {
    Scalar Old = Final.load(At, Bytes);
    bool IsRace =
        Group.Order &&
        heed(Group.Order->write(At, Bytes, Lane, differingBytes(Old, Value)));
    if (IsHelper || IsRace)
      Value = either(Value, Old);
  }
  Final.store(At, Value, W.threadOf(Lane));
}

void Access::load(const Shape &Layout, const Value *For,
                  MutableArrayRef<Scalar> Into) const {
  for (const Field &F : Layout.Fields) {
    if (!F.Count)
      continue;
    Scalar Whole = load(F.Offset, F.Bytes, {For, F.FirstLeaf});
    // Only a store of the same type has to have left the extra bits fit.
    if (unsigned Used = F.Count * F.Width;
        Used % 8 && (Whole.Bits & ~Whole.Open).getActiveBits() > Used)
      blur(Whole, Doubt::Undef);
    if (F.AddressSpace)
      W.Group.reveal(Whole);
    if (F.Width == Whole.width())
      Into[F.FirstLeaf] = std::move(Whole);
    else
      for (unsigned I = 0; I != F.Count; ++I)
        Into[F.FirstLeaf + I] = extractBits(Whole, I * F.Width, F.Width);
  }
}

void Access::store(const Shape &Layout, ArrayRef<Scalar> Value) const {
  for (const Field &F : Layout.Fields) {
    SmallVector<Scalar, 2> Parts(Value.slice(F.FirstLeaf, F.Count));
    if (F.AddressSpace)
      W.Group.hide(Parts.front(), *F.AddressSpace);
    if (unsigned Extra = 8 * F.Bytes - F.Count * F.Width)
      Parts.push_back(Scalar::undef(Extra));
    store(F.Offset, concatenate(Parts));
  }
}

void Access::copyFrom(const Access &Source, uint64_t Bytes) const {
  SmallVector<Scalar> Dwords;
  for (uint64_t Offset = 0; Offset < Bytes; Offset += 4)
    Dwords.push_back(
        Source.load(Offset, std::min<uint64_t>(4, Bytes - Offset), {}));
  for (auto [Index, Dword] : enumerate(Dwords))
    store(4 * Index, Dword);
}
