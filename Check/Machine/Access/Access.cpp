//===- Access.cpp - What the memory instructions share --------------------===//

#include "Machine/Access/Access.h"
#include "World/Resources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;

namespace quadrille::check::machine {

namespace {

struct Size {
  StringLiteral Name, LaterName;
  unsigned Bytes;
  bool IsSigned;
};

constexpr Size Sizes[] = {
    {"byte", "b8", 1, false},       {"ubyte", "u8", 1, false},
    {"sbyte", "i8", 1, true},       {"short", "b16", 2, false},
    {"ushort", "u16", 2, false},    {"sshort", "i16", 2, true},
    {"dword", "b32", 4, false},     {"dwordx2", "b64", 8, false},
    {"dwordx3", "b96", 12, false},  {"dwordx4", "b128", 16, false},
    {"dwordx8", "b256", 32, false}, {"dwordx16", "b512", 64, false}};

struct Family {
  StringLiteral Prefix;
  Operation (*Bind)(const Instruction &, Words, const Processor &);
};

constexpr Family Families[] = {{"s", bindScalarLoad},   {"ds", bindDataShare},
                               {"flat", bindFlat},      {"global", bindFlat},
                               {"scratch", bindFlat},   {"buffer", bindBuffer},
                               {"tbuffer", bindBuffer}, {"image", bindImage}};

/// There are no caches here, but a wait may count these.
constexpr StringLiteral CacheControls[] = {
    "buffer_wbinvl1", "buffer_wbinvl1_vol", "buffer_wbl2",    "buffer_inv",
    "buffer_invl2",   "buffer_gl0_inv",     "buffer_gl1_inv", "global_inv",
    "global_wb",      "global_wbinv"};

} // namespace

bool Words::take(StringRef Word) {
  auto *Found = find(Left, Word);
  if (Found == Left.end())
    return false;
  Left.erase(Found);
  return true;
}

std::optional<Transfer> Transfer::parse(Words Name, const Processor &Chip) {
  Registers::Part Half = Registers::Whole;
  if (Name.take("d16"))
    Half = Name.take("hi") ? Registers::High : Registers::Low;
  bool MayHaveECC = Chip.has("sramecc-support") &&
                    !Chip.Subtarget.getFeatureString().contains("-sramecc");
  for (const Size &Row : Sizes)
    if (Name.left().size() == 1 &&
        (Name.left()[0] == Row.Name || Name.left()[0] == Row.LaterName))
      return Transfer{Row.Bytes, Row.IsSigned, Half, !MayHaveECC};
  return {};
}

static void setHalf(uint32_t &Dword, bool IsHigh, uint16_t Value) {
  Dword = IsHigh ? uint32_t(Value) << 16 | (Dword & 0xffff)
                 : Value | (Dword & 0xffff0000);
}

uint32_t Transfer::read(Memory &From, Locator Locate, unsigned Offset) const {
  unsigned Size = std::min(Bytes, 4u);
  std::optional<Place> At = Locate(Offset, Size);
  uint32_t Value = At ? From.read(*At, Size) : 0;
  return IsSigned ? SignExtend32(Value, 8 * Size) : Value;
}

void Transfer::load(RunningWave &W, unsigned Lane, unsigned To,
                    Locator Locate) const {
  for (unsigned Index = 0; Index != dwords(); ++Index) {
    uint32_t Value = read(W.Into.Final, Locate, 4 * Index);
    uint32_t &Dword = W.V[To + Index][Lane];
    if (Half == Registers::Whole) {
      Dword = Value;
      continue;
    }
    if (!KeepsOtherHalf)
      Dword = 0;
    setHalf(Dword, Half == Registers::High, Value);
  }
}

void Transfer::store(RunningWave &W, unsigned Lane, unsigned From,
                     Locator Locate) const {
  unsigned Size = std::min(Bytes, 4u), Shift = Half == Registers::High ? 16 : 0;
  for (unsigned Index = 0; Index != dwords(); ++Index) {
    std::optional<Place> At = Locate(4 * Index, Size);
    if (!At)
      continue;
    // A load beyond the end may be a harmless guess, but a store is not.
    if (At->In == Space::Private && W.ScratchBytes &&
        Lo_32(At->Address) >= *W.ScratchBytes)
      W.stop(Ending::Fault, "writes beyond the kernel's " +
                                Twine(*W.ScratchBytes) + " bytes of scratch");
    W.Into.Final.write(*At, Size, W.V[From + Index][Lane] >> Shift);
  }
}

Registers Transfer::destination(unsigned First, const Processor &Chip) const {
  Registers Loaded = vectorRegisters(First, dwords());
  // Only there can the other half be a register of its own.
  if (Chip.Generation >= 11)
    Loaded.Half = Half;
  return Loaded;
}

uint32_t Channels::get(const Wave &W, unsigned Lane, unsigned Index) const {
  if (!IsD16)
    return W.V[First + Index][Lane];
  Index += StartsHigh;
  return widenChannel(W.V[First + Index / 2][Lane] >> (Index % 2 * 16));
}

void Channels::set(Wave &W, unsigned Lane, unsigned Index,
                   uint32_t Value) const {
  if (!IsD16) {
    W.V[First + Index][Lane] = Value;
    return;
  }
  Index += StartsHigh;
  setHalf(W.V[First + Index / 2][Lane], Index % 2, narrowChannel(Value));
}

Operation bindAccess(const Instruction &I, const Processor &Chip) {
  if (is_contained(CacheControls, I.Name))
    return {[](RunningWave &) {}, Queue::Memory};
  Words Name(I.Name);
  for (const Family &Row : Families)
    if (Name.left()[0] == Row.Prefix) {
      Name.take(Row.Prefix);
      return Row.Bind(I, Name, Chip);
    }
  return {};
}

} // namespace quadrille::check::machine
