//===- Memory.cpp - Memory that is made up on first touch -----------------===//

#include "World/Memory.h"
#include "World/Inputs.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quadrille::check;

Place Place::ofFlat(unsigned Thread, uint64_t Address) {
  if (Hi_32(Address) == layout::LocalAperture)
    return {Space::Local, Lo_32(Address)};
  if (Hi_32(Address) == layout::PrivateAperture)
    return ofPrivate(Thread, Lo_32(Address));
  return {Space::Global, Address};
}

namespace {

/// What is known of a byte besides its value.
enum ByteFlags : uint8_t {
  Present = 1,
  Written = 2,
  Poison = 4,
  Unsure = 8,
  /// Part of a float that has an entry in Page::Ranges.
  Ranged = 16,
};

struct Byte {
  uint8_t Value, Open, Flags;
  /// Counts from one.
  uint16_t Writer = 0;
};

} // namespace

struct Memory::Page {
  Byte Bytes[PageSize] = {};
  /// By the offset of the first byte. An entry holds while all its bytes are
  /// Ranged.
  DenseMap<unsigned, FloatRange> Ranges;

  /// The range that holds for the byte at \p Offset, and its start.
  std::optional<std::pair<unsigned, FloatRange>>
  rangeAround(unsigned Offset) const {
    if (Bytes[Offset].Flags & Ranged)
      for (unsigned Start = Offset; Start + 8 > Offset && Start < PageSize;
           --Start)
        if (auto Found = Ranges.find(Start); Found != Ranges.end())
          return {{Start, Found->second}};
    return {};
  }

  void set(unsigned Offset, Byte New) {
    if (auto Broken = rangeAround(Offset)) {
      for (unsigned I = 0; I != widthOf(Broken->second.Kind) / 8; ++I)
        Bytes[Broken->first + I].Flags &= ~Ranged;
      Ranges.erase(Broken->first);
    }
    Bytes[Offset] = New;
  }
};

Memory::Memory(Inputs &Initial) : Initial(Initial) {}
Memory::~Memory() = default;

Memory::Page &Memory::pageOf(Place At) {
  uint64_t Key = At.page();
  if (Key != LastKey || !Last) {
    std::unique_ptr<Page> &Slot = Pages[Key];
    if (!Slot)
      Slot = std::make_unique<Page>();
    LastKey = Key;
    Last = Slot.get();
  }
  return *Last;
}

void Memory::fetch(Place From, unsigned Bytes, Reader For) {
  SmallVector<uint8_t, 32> Given;
  for (unsigned I = 0; I != Bytes; ++I) {
    Byte &Cell = pageOf(From + I).Bytes[(From + I).inPage()];
    if (Cell.Flags & Present)
      continue;
    if (Given.empty()) {
      Given.resize(Bytes);
      Initial.read(From, Given, For);
    }
    Cell = {Given[I], 0, Present};
  }
}

Scalar Memory::load(Place From, unsigned Bytes, Reader For) {
  fetch(From, Bytes, For);
  Scalar Result(8 * Bytes, 0);
  uint8_t Any = 0, All = ~0;
  for (unsigned I = 0; I != Bytes; ++I) {
    Byte Cell = pageOf(From + I).Bytes[(From + I).inPage()];
    Result.Bits.insertBits(Cell.Value, 8 * I, 8);
    if (Cell.Open)
      Result.Open.insertBits(Cell.Open, 8 * I, 8);
    Any |= Cell.Flags;
    All &= Cell.Flags;
  }
  Result.IsPoison = All & Poison;
  Result.IsUnsure = Any & Unsure;
  if (All & Ranged)
    if (auto Found = pageOf(From).rangeAround(From.inPage());
        Found->first == From.inPage() &&
        widthOf(Found->second.Kind) == 8 * Bytes)
      Result.Range = Found->second;
  return Result;
}

void Memory::store(Place To, const Scalar &Value,
                   std::optional<unsigned> Thread) {
  unsigned Bytes = Value.width() / 8;
  bool KeepsRange = Value.Range && To.inPage() + Bytes <= PageSize;
  uint8_t Flags = Present | Written | (Value.IsPoison ? Poison : 0) |
                  (KeepsRange ? Ranged : 0);
  for (unsigned I = 0; I != Bytes; ++I) {
    uint8_t Open = Value.Open.extractBitsAsZExtValue(8, 8 * I);
    pageOf(To + I).set((To + I).inPage(),
                       {uint8_t(Value.Bits.extractBitsAsZExtValue(8, 8 * I)),
                        Open,
                        uint8_t(Flags | (Open && Value.IsUnsure ? Unsure : 0)),
                        uint16_t(Thread ? *Thread + 1 : 0)});
  }
  if (KeepsRange)
    pageOf(To).Ranges[To.inPage()] = *Value.Range;
}

void Memory::forget(Place From, uint64_t Bytes) {
  for (uint64_t I = 0; I != Bytes; ++I)
    pageOf(From + I).set((From + I).inPage(), {0, 0xff, Present});
}

uint64_t Memory::read(Place From, unsigned Bytes) {
  fetch(From, Bytes, {});
  uint64_t Value = 0;
  for (unsigned I = 0; I != Bytes; ++I)
    Value |= uint64_t(pageOf(From + I).Bytes[(From + I).inPage()].Value)
             << 8 * I;
  return Value;
}

void Memory::write(Place To, unsigned Bytes, uint64_t Value) {
  for (unsigned I = 0; I != Bytes; ++I)
    pageOf(To + I).set((To + I).inPage(),
                       {uint8_t(Value >> 8 * I), 0, Present | Written});
}

void Memory::clear() {
  Pages.clear();
  Last = nullptr;
}

void Memory::initialize(Place At, ArrayRef<uint8_t> Bytes) {
  for (auto [I, Value] : enumerate(Bytes))
    pageOf(At + I).set((At + I).inPage(), {Value, 0, Present});
}

void Memory::forEachWritten(function_ref<void(Place)> Visit) const {
  SmallVector<std::pair<uint64_t, const Page *>> Sorted;
  for (const auto &[Key, Contents] : Pages)
    Sorted.emplace_back(Key, Contents.get());
  sort(Sorted);
  for (auto [Key, Contents] : Sorted)
    for (unsigned Offset = 0; Offset != PageSize; ++Offset)
      if (Contents->Bytes[Offset].Flags & Written)
        Visit(Place::ofPage(Key) + Offset);
}

bool Memory::isWritten(Place At) {
  return pageOf(At).Bytes[At.inPage()].Flags & Written;
}

std::optional<unsigned> Memory::lastWriter(Place At) {
  unsigned Writer = pageOf(At).Bytes[At.inPage()].Writer;
  return Writer ? std::optional(Writer - 1) : std::nullopt;
}

std::pair<Place, Scalar> Memory::storedAround(Place At) {
  auto Found = pageOf(At).rangeAround(At.inPage());
  if (!Found)
    return {At, load(At, 1)};
  Place Start = Place::ofPage(At.page()) + Found->first;
  return {Start, load(Start, widthOf(Found->second.Kind) / 8)};
}

uint64_t Memory::bytesTouched() const {
  return uint64_t(Pages.size()) * PageSize;
}
