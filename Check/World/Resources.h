//===- Resources.h - Buffers and images -------------------------*- C++ -*-===//
//
// A side gathers the operands of one lane's access, from an intrinsic or from
// an instruction, and these functions say what it reaches.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_RESOURCES_H
#define QUADRILLE_CHECK_WORLD_RESOURCES_H

#include "World/Memory.h"
#include "World/Processor.h"
#include <array>

namespace quadrille::check {

class Inputs;

struct BufferAccess {
  std::array<uint32_t, 4> Descriptor;
  /// Only a structured access has one.
  std::optional<uint32_t> Index;
  /// The lane's offset plus the instruction's, without wrapping; and the scalar
  /// one.
  uint64_t Offset = 0;
  uint32_t ScalarOffset = 0;
};

struct Located {
  enum {
    Inside,
    /// A load gives 0, and a store does nothing.
    Outside,
    /// It depends on the chip, or on how the offset is split up. The IR has no
    /// one meaning; the machine goes on with At.
    Unclear
  } Bounds;
  Place At;
};

/// Each dword, or smaller access, is checked on its own. Scratch descriptors
/// are the machine's business.
Located locate(const BufferAccess &Access, unsigned Bytes);
/// The dword that holds one channel of a formatted access. \p TypedFormat is
/// the format operand of a tbuffer access.
Located locateChannel(const BufferAccess &Access, unsigned Channel,
                      std::optional<unsigned> TypedFormat = {});

/// In the order of the instructions' dim field.
enum class Dimension : uint8_t {
  D1,
  D2,
  D3,
  Cube,
  D1Array,
  D2Array,
  D2MSAA,
  D2ArrayMSAA
};
unsigned coordinateCount(Dimension Dim);
/// The axes that have derivatives.
unsigned gradientCount(Dimension Dim);

/// Operands that came as 16 bits are widened first: floats by value, integers
/// by zeros. What the access does not have stays at its default.
struct ImageAccess {
  std::array<uint32_t, 8> Descriptor = {};
  std::array<uint32_t, 4> Sampler = {};
  Dimension Dim = Dimension::D2;
  bool IsUnnormalized = false;
  /// Before GFX12, no image reaches as far as a coordinate of 2^15.
  bool MayBeHuge = true;
  /// Floats with a sampler, integers without.
  std::array<uint32_t, 4> Coordinates = {};
  uint32_t Mip = 0;
  uint32_t Offset = 0;
  /// Floats.
  uint32_t Bias = 0;
  std::optional<uint32_t> Compare, Clamp;
  /// Either a level, which is 0 for .lz, or derivatives by axis.
  std::optional<uint32_t> Level;
  std::array<uint32_t, 3> AlongX = {}, AlongY = {};

  /// Sets implicit derivatives, from the coordinates in the first three lanes
  /// of the quad.
  void differentiate(llvm::ArrayRef<std::array<uint32_t, 4>> Quad);
};

/// GFX9 instructions do not encode the dimension: it is in the descriptor,
/// where Inputs puts that of the intrinsic that reads it.
Dimension dimensionIn(const std::array<uint32_t, 8> &Descriptor);

/// The dword that a load, store or atomic reaches. A 64-bit atomic takes two
/// channels.
Place locateTexel(const ImageAccess &Access, unsigned Channel);

/// These are pure functions of the access, and return a dword each.
uint32_t sampleChannel(const ImageAccess &Access, unsigned Channel);
uint32_t gatherTexel(const ImageAccess &Access, unsigned Channel,
                     unsigned Texel);
uint32_t levelOfDetail(const ImageAccess &Access, unsigned Channel);
uint32_t resourceInfo(const ImageAccess &Access, unsigned Channel);
/// The dword that TFE or LWE adds.
uint32_t imageStatus(const ImageAccess &Access);
uint32_t bufferStatus(const BufferAccess &Access);

/// What the texture unit sees of a float operand. Two operands that are the
/// same in this give the same texel.
uint32_t quantize(uint32_t Operand);

/// A channel to and from D16. Every format counts as a float one.
uint16_t narrowChannel(uint32_t Channel);
uint32_t widenChannel(uint16_t Channel);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_RESOURCES_H
