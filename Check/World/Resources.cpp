//===- Resources.cpp - Buffers and images ---------------------------------===//

#include "World/Resources.h"
#include "World/Dice.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

Located check::locate(const BufferAccess &Access, unsigned Bytes) {
  auto [Low, High, Records, Flags] = Access.Descriptor;
  uint64_t Base = Make_64(High & 0xffff, Low);
  uint64_t Stride = High >> 16 & 0x3fff;
  uint64_t Index = Access.Index.value_or(0);
  uint64_t Offset = Access.Offset + Access.ScalarOffset;
  Place At{Space::Global, Base + Index * Stride + uint32_t(Offset)};

  bool IsSwizzled = High >> 30, AddsThread = Flags >> 23 & 1;
  if (IsSwizzled || AddsThread || !isUInt<32>(Offset))
    return {Located::Unclear, At};
  if (Stride && Access.Index)
    return {Index < Records ? Located::Inside : Located::Outside, At};
  if (Offset + Bytes <= Records)
    return {Located::Inside, At};
  // Not every chip counts the scalar offset.
  return {!Stride && Access.Offset >= Records ? Located::Outside
                                              : Located::Unclear,
          At};
}

Located check::locateChannel(const BufferAccess &Access, unsigned Channel,
                             std::optional<unsigned> TypedFormat) {
  BufferAccess Dword = Access;
  Dword.Offset += 4 * Channel;
  Located Found = locate(Dword, 4);
  // An element is checked as a whole, and one with narrow channels may have
  // been merged with its neighbour.
  if (Found.Bounds != locate(Access, 16).Bounds ||
      (TypedFormat && Found.At.Address % 4))
    Found.Bounds = Located::Unclear;
  return Found;
}

unsigned check::coordinateCount(Dimension Dim) {
  static constexpr unsigned Counts[] = {1, 2, 3, 3, 2, 3, 3, 4};
  return Counts[unsigned(Dim)];
}

unsigned check::gradientCount(Dimension Dim) {
  static constexpr unsigned Counts[] = {1, 2, 3, 2, 1, 2, 2, 2};
  return Counts[unsigned(Dim)];
}

Dimension check::dimensionIn(const std::array<uint32_t, 8> &Descriptor) {
  return Dimension(Descriptor[3] >> 28 & 7);
}

uint32_t check::quantize(uint32_t Operand) {
  // More than the error of a few operations, and less than a half would lose.
  constexpr uint32_t Step = 1 << 8;
  Float Value = Float{Format::Single, Operand}.flushed();
  if (Value.isNaN())
    return Value.exponentMask() | Value.quietBit();
  return Value.isZero() ? 0 : (Operand + Step / 2) & -Step;
}

void ImageAccess::differentiate(ArrayRef<std::array<uint32_t, 4>> Quad) {
  for (unsigned Axis = 0; Axis != gradientCount(Dim); ++Axis) {
    auto At = [&](unsigned Lane) {
      return Float{Format::Single, quantize(Quad[Lane][Axis])};
    };
    AlongX[Axis] = add(At(1), At(0).negated()).Bits;
    AlongY[Axis] = add(At(2), At(0).negated()).Bits;
  }
}

static uint64_t hashOf(uint64_t Seed, ArrayRef<uint32_t> Words) {
  for (uint32_t Word : Words)
    Seed = mix(Seed, Word);
  return Seed;
}

static uint64_t hashOfImage(const ImageAccess &Access) {
  return hashOf(unsigned(Access.Dim), Access.Descriptor);
}

Place check::locateTexel(const ImageAccess &Access, unsigned Channel) {
  // A negative short is outside a small image, however it is extended.
  auto Folded = [&](uint32_t Number) {
    return !Access.MayBeHuge && isInt<16>(int32_t(Number)) ? uint16_t(Number)
                                                           : Number;
  };
  uint64_t Texel = mix(hashOfImage(Access), Access.Mip);
  for (unsigned Axis = 0; Axis != coordinateCount(Access.Dim); ++Axis)
    Texel = mix(Texel, Folded(Access.Coordinates[Axis]));
  return {Space::Texel, (Texel >> 8 << 4) + 4 * Channel};
}

/// A float from 2^-11 to 1 that a half holds too.
static uint32_t texelOf(uint64_t Hash) {
  return Float::from(Format::Single, (Hash % 2048 + 1) / 2048.0).Bits;
}

static uint64_t hashOfSample(const ImageAccess &Access) {
  uint64_t Hash = hashOf(hashOfImage(Access), Access.Sampler);
  Hash = hashOf(Hash,
                {Access.IsUnnormalized, Access.Offset, quantize(Access.Bias)});
  for (unsigned Axis = 0; Axis != coordinateCount(Access.Dim); ++Axis)
    Hash = mix(Hash, quantize(Access.Coordinates[Axis]));
  for (std::optional<uint32_t> Operand :
       {Access.Compare, Access.Clamp, Access.Level})
    Hash = mix(Hash, Operand ? quantize(*Operand) : ~uint64_t(0));
  if (!Access.Level)
    for (unsigned Axis = 0; Axis != gradientCount(Access.Dim); ++Axis)
      Hash = hashOf(
          Hash, {quantize(Access.AlongX[Axis]), quantize(Access.AlongY[Axis])});
  return Hash;
}

uint32_t check::sampleChannel(const ImageAccess &Access, unsigned Channel) {
  return texelOf(mix(hashOfSample(Access), Channel));
}

uint32_t check::gatherTexel(const ImageAccess &Access, unsigned Channel,
                            unsigned Texel) {
  return texelOf(hashOf(hashOfSample(Access), {Channel, Texel}));
}

uint32_t check::levelOfDetail(const ImageAccess &Access, unsigned Channel) {
  return texelOf(mix(~hashOfSample(Access), Channel));
}

uint32_t check::resourceInfo(const ImageAccess &Access, unsigned Channel) {
  // Programs take these for bounds, so they should let most lanes through.
  return 48 + hashOf(hashOfImage(Access), {Access.Mip, Channel}) % 208;
}

uint32_t check::imageStatus(const ImageAccess &Access) {
  // The chip writes no texel where the status is bad, so it is always good.
  return 0;
}

uint32_t check::bufferStatus(const BufferAccess &Access) { return 0; }

uint16_t check::narrowChannel(uint32_t Channel) {
  return Float{Format::Single, Channel}.to(Format::Half).Bits;
}

uint32_t check::widenChannel(uint16_t Channel) {
  return Float{Format::Half, Channel}.to(Format::Single).Bits;
}
