//===- PrimitivesOfBits.cpp - The ISA's functions of bytes and lanes ------===//

#include "World/Primitives.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

using namespace llvm;
using namespace quadrille::check;

static uint32_t field(uint64_t Whole, unsigned Shift, unsigned Width) {
  return uint32_t(Whole >> Shift) & maskTrailingOnes<uint32_t>(Width);
}

uint32_t isa::permuteBytes(uint32_t High, uint32_t Low, uint32_t Selectors) {
  uint64_t Bytes = Make_64(High, Low);
  uint32_t Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8) {
    unsigned Selector = field(Selectors, Shift, 8);
    uint32_t Byte = Selector == 12 ? 0 : 0xff;
    if (Selector < 8)
      Byte = field(Bytes, Selector * 8, 8);
    else if (Selector < 12)
      Byte *= field(Bytes, (Selector - 8) * 16 + 15, 1);
    Result |= Byte << Shift;
  }
  return Result;
}

uint32_t isa::alignByte(uint32_t High, uint32_t Low, uint32_t Bytes) {
  return field(Make_64(High, Low), Bytes % 4 * 8, 32);
}

uint32_t isa::lerpBytes(uint32_t A, uint32_t B, uint32_t RoundUp) {
  uint32_t Result = 0;
  for (unsigned At = 0; At != 32; At += 8)
    Result |= (field(A, At, 8) + field(B, At, 8) + field(RoundUp, At, 1)) / 2
              << At;
  return Result;
}

uint32_t isa::bitOp3(uint32_t A, uint32_t B, uint32_t C, uint8_t Table) {
  uint32_t Result = 0;
  for (unsigned Row = 0; Row != 8; ++Row)
    if (Table >> Row & 1)
      Result |= (Row & 4 ? A : ~A) & (Row & 2 ? B : ~B) & (Row & 1 ? C : ~C);
  return Result;
}

uint32_t isa::sumOfDifferences(uint32_t A, uint32_t B, unsigned Width) {
  uint32_t Sum = 0;
  for (unsigned At = 0; At != 32; At += Width)
    Sum += AbsoluteDifference(field(A, At, Width), field(B, At, Width));
  return Sum;
}

uint32_t isa::maskedSumOfDifferences(uint32_t A, uint32_t Reference) {
  for (unsigned At = 0; At != 32; At += 8)
    if (!field(Reference, At, 8))
      A &= ~(0xffu << At);
  return sumOfDifferences(A, Reference, 8);
}

uint64_t isa::quadSumOfDifferences(uint64_t A, uint32_t Reference,
                                   uint64_t Sums, bool IsMasked) {
  uint64_t Result = 0;
  for (unsigned I = 0; I != 4; ++I) {
    uint32_t Window = field(A, I * 8, 32);
    uint16_t Sum = field(Sums, I * 16, 16) +
                   (IsMasked ? maskedSumOfDifferences(Window, Reference)
                             : sumOfDifferences(Window, Reference, 8));
    Result |= uint64_t(Sum) << I * 16;
  }
  return Result;
}

uint32_t isa::integerDot(uint32_t A, bool IsASigned, uint32_t B, bool IsBSigned,
                         uint32_t C, unsigned Width, bool Clamp) {
  auto Extend = [](uint32_t X, unsigned Bits, bool IsSigned) {
    return IsSigned ? SignExtend64(X, Bits) : int64_t(X);
  };
  bool IsSigned = IsASigned || IsBSigned;
  int64_t Sum = Extend(C, 32, IsSigned);
  for (unsigned At = 0; At != 32; At += Width)
    Sum += Extend(field(A, At, Width), Width, IsASigned) *
           Extend(field(B, At, Width), Width, IsBSigned);
  if (!Clamp)
    return uint32_t(Sum);
  return uint32_t(IsSigned ? std::clamp<int64_t>(Sum, INT32_MIN, INT32_MAX)
                           : std::min<int64_t>(Sum, UINT32_MAX));
}

bool isa::isDPPControl(unsigned Control) {
  if (Control < 0x130)
    return Control < 0x100 || Control % 16;
  if (Control < 0x140)
    return Control % 4 == 0;
  return Control < 0x144 || (Control >= 0x150 && Control < 0x170);
}

std::optional<unsigned> isa::dppSource(unsigned Control, unsigned Lane) {
  if (Control < 0x100) // quad_perm
    return (Lane & ~3u) | field(Control, Lane % 4 * 2, 2);

  auto If = [](bool IsInRange, unsigned Source) {
    return IsInRange ? std::optional(Source) : std::nullopt;
  };
  unsigned Row = Lane & ~15u, InRow = Lane % 16, Amount = Control % 16;
  switch (Control - Amount) {
  case 0x100: // row_shl
    return If(InRow + Amount < 16, Lane + Amount);
  case 0x110: // row_shr
    return If(InRow >= Amount, Lane - Amount);
  case 0x120: // row_ror
    return Row | (InRow - Amount) % 16;
  case 0x150: // row_share
    return Row | Amount;
  case 0x160: // row_xmask
    return Lane ^ Amount;
  default:
    break;
  }
  switch (Control) {
  case 0x130: // wave_shl
    return If(Lane < 63, Lane + 1);
  case 0x134: // wave_rol
    return (Lane + 1) % 64;
  case 0x138: // wave_shr
    return If(Lane > 0, Lane - 1);
  case 0x13c: // wave_ror
    return (Lane - 1) % 64;
  case 0x140: // row_mirror
    return Lane ^ 15;
  case 0x141: // row_half_mirror
    return Lane ^ 7;
  case 0x142: // row_bcast:15
    return If(Lane >= 16, Row - 1);
  case 0x143: // row_bcast:31
    return If(Lane >= 32, 31);
  default:
    return std::nullopt;
  }
}

unsigned isa::swizzleSource(uint16_t Pattern, unsigned Lane) {
  unsigned Group = Lane & 32, Low = field(Pattern, 0, 5),
           Middle = field(Pattern, 5, 5);
  if (Pattern >= 0xe000) { // FFT
    unsigned Reversed = reverseBits<uint32_t>(Lane) >> 27;
    return Group | Reversed >> popcount(Low) | (Lane & Low);
  }
  if (Pattern >= 0xc000) { // Rotate
    unsigned Rotated = Pattern & 0x400 ? Lane - Middle : Lane + Middle;
    return Group | (Lane & Low) | (Rotated & ~Low & 31);
  }
  if (Pattern >= 0x8000)
    return *dppSource(Pattern & 0xff, Lane);
  return Group | (((Lane & Low) | Middle) ^ field(Pattern, 10, 5));
}
