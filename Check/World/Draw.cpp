//===- Draw.cpp - Making up one value -------------------------------------===//

#include "World/Draw.h"
#include "World/Launch.h"
#include "llvm/IR/CallingConv.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include <cmath>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

/// The magnitude of a float that rules tend to get wrong.
static uint64_t edgeReal(const Purposes &Program, Format Kind, Dice &Roll) {
  Float Zero{Kind, 0};
  uint64_t Infinity = Zero.exponentMask(), LeastNormal = 2 * Zero.quietBit();
  auto Near = [&](double Value) {
    return Float::from(Kind, Value).magnitude() + Roll.among({0, 0, 1, ~0ull});
  };
  switch (Roll.below(10)) {
  case 0:
  case 1:
    return 0;
  case 2:
    return Infinity;
  case 3:
    return Infinity | (Roll.oneIn(4) ? 1 : Zero.quietBit()) |
           (Roll.oneIn(2) ? Roll.below(Zero.quietBit()) : 0);
  case 4:
    return Roll.among({1, Roll.below(LeastNormal), LeastNormal - 1, LeastNormal,
                       Infinity - 1});
  case 5:
    return Roll.below(Infinity / LeastNormal) * LeastNormal +
           Roll.among({0, 1, ~0ull});
  case 6:
    // Where halves and integers end.
    return Near(std::ldexp(
        1, int(Roll.among({0, 0, 7, 8, 15, 16, 23, 24, 31, 32, 63, 64})) -
               int(Roll.among({0, 0, 0, 24}))));
  case 7:
    return Near(Roll.below(8) / 2.0);
  case 8:
    if (!Program.Reals.empty())
      return Near(Roll.among<double>(Program.Reals));
    [[fallthrough]];
  default:
    return Roll.bits();
  }
}

uint64_t check::drawReal(const Purposes &Program, Format Kind, unsigned Edges,
                         Dice &Roll) {
  if (Roll.percent(Edges)) {
    Float Edge = Float{Kind, edgeReal(Program, Kind, Roll)}.absolute();
    return (Roll.oneIn(2) ? Edge.negated() : Edge).Bits;
  }
  // Mostly what colours and coordinates are.
  double Value = std::ldexp(double(Roll.bits() >> 11), -53) *
                 Roll.among({1, 1, 1, 1, 2, 8});
  if (Roll.oneIn(8))
    Value = std::ceil(Value * 8) / 8;
  return Float::from(Kind, Roll.oneIn(5) ? -Value : Value).Bits;
}

static APInt anyBits(unsigned Width, Dice &Roll) {
  SmallVector<uint64_t, 2> Words(APInt::getNumWords(Width));
  for (uint64_t &Word : Words)
    Word = Roll.bits();
  return APInt(Width, Words);
}

static APInt drawData(const Purposes &Program, unsigned Width, unsigned Edges,
                      Dice &Roll) {
  auto Signed = [&](uint64_t Value) {
    return APInt(64, Value).sextOrTrunc(Width);
  };
  if (!Roll.percent(std::max(Edges, 25u)))
    return anyBits(Width, Roll).ashr(Roll.oneIn(2) ? 0 : Roll.below(Width));
  APInt Nudge = Signed(Roll.among({0, 0, 1, ~0ull}));
  switch (Roll.below(6)) {
  case 0:
    return Nudge;
  case 1:
    return Signed(Roll.below(Roll.oneIn(2) ? 8 : 2 * Width));
  case 2:
    return APInt::getSignMask(
               std::min<unsigned>(Width, Roll.among({8, 16, 24, 32, Width})))
               .zext(Width) +
           Nudge;
  case 3:
    if (!Program.Integers.empty())
      return Signed(Roll.among<uint64_t>(Program.Integers)) + Nudge;
    [[fallthrough]];
  default:
    APInt Power = APInt::getOneBitSet(Width, Roll.below(Width));
    return (Roll.oneIn(2) ? -Power : Power) + Nudge;
  }
}

/// An integer that leads to an address or a trip count. Threads should get past
/// their bounds checks, stay aligned, and keep out of each other's way.
static uint64_t drawSize(const Purpose &Use, const Temper &Run, Asker Who,
                         Dice &Roll) {
  // What a site is like holds for the whole run.
  Dice Style(mix(Run.Seed, Use.Site));
  unsigned Largest = Run.LargestSize;
  if (Who.Thread && Use.IsIndex) {
    if (Use.IsByteOffset)
      return *Who.Thread * 256 + 16 * Style.below(4);
    // Perhaps one coordinate of a work-item ID.
    return Style.oneIn(8) ? Roll.below(Largest) : *Who.Thread;
  }
  if (Use.IsBound || Use.EndsLoop) {
    // Lanes leave one by one, and some loops end at once.
    if (Who.Thread || Style.percent(Run.Edges / 2))
      return Roll.below(Style.oneIn(2) ? 6 : Largest) + Use.Divides;
    // Tiled loops want whole tiles, and their remainders want the rest.
    uint64_t Size =
        std::max<uint64_t>(Largest >> Roll.among({0, 0, 0, 1, 1, 2, 3}), 1);
    if (Use.IsBound)
      return Use.IsByteOffset || Style.below(3) ? Size
                                                : Size + Roll.below(Size) / 2;
    return Roll.oneIn(2) ? Roll.below(4) + Use.Divides : Size;
  }
  if (Use.IsByteOffset)
    return Use.IsFactor ? 1024 * (1 + Roll.below(4)) : 16 * Roll.below(4);
  if (Use.IsFactor && Style.oneIn(2))
    return Roll.among({1, 1, 64, 256});
  return Roll.below(Style.among({1, 2, 4, 16})) + Use.Divides;
}

/// Far from any other, and at times just short of a carry into the high half.
static uint64_t drawGlobalAddress(Dice &Roll) {
  uint32_t Low =
      Roll.oneIn(4) ? -256 * (1 + Roll.below(8)) : Roll.bits() & -256;
  return Make_64(0x100 + Roll.below(0x6000), Low);
}

static APInt drawBufferDescriptor(const Purpose &Use, const Temper &Run,
                                  uint64_t Base, Dice &Roll) {
  uint64_t Stride = Use.IsStructured ? 16 << Roll.below(3) : 0;
  uint32_t Records =
      Run.Edges >= 50 && Roll.oneIn(4) ? 16 * (1 + Roll.below(512)) : 1 << 30;
  // Four 32-bit channels in their own order.
  constexpr uint32_t Channels = 0x31016fac;
  return APInt(128, {Base | Stride << 48, Make_64(Channels, Records)});
}

static APInt drawAddress(const Purposes &Program, const Purpose &Use,
                         const Temper &Run, Asker Who) {
  // Each thread has a stretch of its own, which no other's accesses reach.
  uint64_t Thread = Who.Thread.value_or(0);
  Dice Roll(mix(Run.Seed, Who.AliasGroup.value_or(Who.Key)));
  uint64_t Global = drawGlobalAddress(Roll) + Thread * 4096;
  uint64_t Local = 0x4000 * (1 + Roll.below(3)) + Thread * 256;
  uint64_t Private = 0x400 * (1 + Roll.below(layout::StackBase / 0x400 - 1));

  unsigned Space = Use.Kind == Purpose::BufferWord ? AMDGPUAS::BUFFER_RESOURCE
                                                   : Use.AddressSpace;
  switch (Space) {
  case AMDGPUAS::LOCAL_ADDRESS:
  case AMDGPUAS::REGION_ADDRESS:
    return APInt(32, Local);
  case AMDGPUAS::PRIVATE_ADDRESS:
    return APInt(32, Private);
  case AMDGPUAS::CONSTANT_ADDRESS_32BIT:
    return APInt(32, 0x1000'0000 + (Global & 0x3fff'ffff));
  case AMDGPUAS::BUFFER_RESOURCE:
    return drawBufferDescriptor(Use, Run, Global, Roll);
  case AMDGPUAS::BUFFER_FAT_POINTER:
    return drawBufferDescriptor(Use, Run, Global, Roll)
        .concat(APInt(32, 64 * Roll.below(4)));
  case AMDGPUAS::BUFFER_STRIDED_POINTER:
    return drawBufferDescriptor(Use, Run, Global, Roll).concat(APInt(64, 0));
  case AMDGPUAS::FLAT_ADDRESS:
    // Only a caller has LDS or a stack to pass on. Atomics may rule those out.
    if (Who.Thread && !Program.HasAtomics &&
        isCallableCC(Program.Entry.getCallingConv()) && Roll.oneIn(3))
      return APInt(64, Roll.oneIn(2)
                           ? Make_64(layout::LocalAperture, Local)
                           : Make_64(layout::PrivateAperture, Private));
    [[fallthrough]];
  default:
    return APInt(64, Global);
  }
}

APInt check::drawValue(const Purposes &Program, const Purpose &Use,
                       unsigned Width, const Temper &Run, Asker Who) {
  if (Use.Kind == Purpose::Address || Use.Kind == Purpose::BufferWord) {
    APInt Whole = drawAddress(Program, Use, Run, Who);
    return Whole.lshr(std::min(32 * Use.Dword, Whole.getBitWidth()))
        .zextOrTrunc(Width);
  }

  Dice Roll(mix(mix(Run.Seed, Who.Key), Who.Thread.value_or(0)));
  if (Use.Kind == Purpose::ImageWord) {
    APInt Words = anyBits(Width, Roll);
    // The type of the image is in the top of its fourth dword.
    if (unsigned Type = 124 - 32 * Use.Dword; Type < Width && Width - Type >= 4)
      Words.insertBits(8 + unsigned(Use.Dim), Type, 4);
    return Words;
  }

  // Values that share their dice come out equal. A uniform one is drawn so
  // seldom that it needs better odds.
  if (Roll.percent(Run.Edges / (Who.Thread ? 4 : 2)))
    Roll = Dice(mix(Run.Seed, Who.Thread.value_or(0)));
  if (Use.Kind == Purpose::Real && Width % widthOf(Use.RealFormat) == 0) {
    APInt Reals(Width, 0);
    for (unsigned At = 0; At != Width; At += widthOf(Use.RealFormat))
      Reals.insertBits(
          drawReal(Program, Use.RealFormat, Use.EndsLoop ? 0 : Run.Edges, Roll),
          At, widthOf(Use.RealFormat));
    return Reals;
  }

  if (Use.PicksLane)
    return APInt(
        Width, Roll.below(Dice(mix(Run.Seed, Use.Site)).among({2, 4, 32, 64})),
        false, true);
  // A byte is small enough as it is, and a plain bound may be anything.
  bool IsSize = Use.IsIndex || Use.EndsLoop || (Use.IsBound && Run.Edges < 50);
  if (IsSize && Width > 8)
    return APInt(Width, drawSize(Use, Run, Who, Roll), false, true);
  APInt Data = drawData(Program, Width, Run.Edges, Roll);
  return Use.Divides && Data.isZero() ? APInt(Width, 1) : Data;
}
