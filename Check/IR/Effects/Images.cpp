//===- Images.cpp - The image intrinsics ----------------------------------===//

#include "IR/Effects/Atomics.h"
#include "IR/Effects/Channels.h"
#include "IR/Effects/Effects.h"
#include "IR/Effects/ImageOperands.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

static uint32_t widened(uint64_t Bits, unsigned Width) {
  return Width == 16 ? widenChannel(Bits) : Bits;
}

/// A range is no cause for doubt if the texture unit cannot tell its ends
/// apart.
static uint32_t readReal(OperandReader &Read, const Scalar &Value) {
  auto Seen = [&](uint64_t Bits) {
    return quantize(widened(Bits, Value.width()));
  };
  uint64_t Guess = Value.Bits.getZExtValue();
  const std::optional<FloatRange> &Range = Value.Range;
  if (!Range || Value.IsUnsure || Value.IsPoison ||
      Seen(Range->Least) != Seen(Range->Most) ||
      (Range->HasNaN && !Float{Range->Kind, Range->Least}.isNaN()))
    Read.bits(Value);
  return widened(Guess, Value.width());
}

static void differentiate(OperandReader &Read, const ImageOperands &Operands,
                          ImageAccess &Image) {
  const Wave &W = Read.W;
  LaneMask Present = W.Group.Code.HasDerivatives ? W.active() : W.visible();
  if (W.step().Lanes.FeedsOnlyStrict)
    Present = W.running();
  std::array<std::array<uint32_t, 4>, 3> Quad = {};
  for (auto [Index, Coordinates] : enumerate(Quad)) {
    unsigned Lane = (Read.Lane & ~3u) + Index;
    Read.Doubts |= W.doubtOfLanes(only(Lane));
    if (!has(Present, Lane)) {
      Read.Doubts |= has(W.Undecided, Lane) ? Doubt::None : Doubt::Undef;
      continue;
    }
    for (unsigned Axis = 0; Axis != gradientCount(Image.Dim); ++Axis)
      Coordinates[Axis] =
          readReal(Read, W.scalar(Operands.Coordinates + Axis, Lane));
  }
  Image.differentiate(Quad);
}

static ImageAccess readImage(Wave &W, OperandReader &Read,
                             const ImageOperands &Operands) {
  auto Real = [&](unsigned Number) {
    return readReal(Read, W.scalar(Number, Read.Lane));
  };
  auto RealIfAny = [&](std::optional<unsigned> Number) {
    return Number ? std::optional(Real(*Number)) : std::nullopt;
  };
  ImageAccess Image;
  Image.Dim = Operands.Dim;
  Image.MayBeHuge = W.Group.Code.Chip.Generation >= 12;
  Read.words(Operands.Descriptor, Image.Descriptor);
  // On GFX9 only the descriptor tells the hardware how many coordinates to
  // read.
  if (W.Group.Code.Chip.Generation == 9 &&
      dimensionIn(Image.Descriptor) != Image.Dim)
    W.stop(Ending::Undefined, "the image has another dimension");
  if (Operands.Mip)
    Image.Mip = Read(*Operands.Mip);
  if (Operands.Kind != ImageOperands::ResourceInfo)
    for (unsigned Axis = 0; Axis != coordinateCount(Image.Dim); ++Axis) {
      unsigned Number = Operands.Coordinates + Axis;
      Image.Coordinates[Axis] =
          Operands.hasSampler() ? Real(Number) : Read(Number);
    }
  if (!Operands.hasSampler())
    return Image;

  Read.words(Operands.Descriptor + 1, Image.Sampler);
  Image.IsUnnormalized = Read(Operands.Descriptor + 2);
  if (Operands.Offset)
    Image.Offset = Read(*Operands.Offset);
  Image.Bias = RealIfAny(Operands.Bias).value_or(0);
  Image.Compare = RealIfAny(Operands.Compare);
  Image.Clamp = RealIfAny(Operands.Clamp);
  Image.Level = Operands.HasLevelZero ? 0 : RealIfAny(Operands.Level);
  if (Operands.Gradients)
    for (unsigned Axis = 0, Axes = gradientCount(Image.Dim); Axis != Axes;
         ++Axis) {
      Image.AlongX[Axis] = Real(*Operands.Gradients + Axis);
      Image.AlongY[Axis] = Real(*Operands.Gradients + Axes + Axis);
    }
  if (Operands.takesDerivatives())
    differentiate(Read, Operands, Image);
  return Image;
}

static Access texelOf(Wave &W, const OperandReader &Read,
                      const ImageAccess &Image, unsigned Channel) {
  return Access::at(W, Read.Lane,
                    {Located::Inside, locateTexel(Image, Channel)},
                    Read.Doubts);
}

/// The dword behind one element of the result.
static Scalar fetch(Wave &W, const OperandReader &Read,
                    const ImageOperands &Operands, ImageAccess &Image,
                    unsigned Channel, unsigned Element) {
  auto Pure = [&](uint32_t Bits) { return Read.result(Scalar(32, Bits)); };
  switch (Operands.Kind) {
  case ImageOperands::Sample:
    return Pure(sampleChannel(Image, Channel));
  case ImageOperands::Gather:
    return Pure(gatherTexel(Image, Channel, Element));
  case ImageOperands::LevelOfDetail:
    return Pure(levelOfDetail(Image, Channel));
  case ImageOperands::ResourceInfo:
    return Pure(resourceInfo(Image, Channel));
  case ImageOperands::LoadSamples: {
    uint32_t &Fragment = Image.Coordinates[coordinateCount(Image.Dim) - 1];
    Fragment = (Fragment & ~3u) + Element;
    [[fallthrough]];
  }
  default:
    return texelOf(W, Read, Image, Channel)
        .load(0, 4, {W.step().Source, Element});
  }
}

static Action prepareRead(const Instruction &I, const ImageOperands &Operands,
                          SmallVector<unsigned, 4> Channels) {
  bool HasStatus = I.getType()->isStructTy();
  unsigned Width =
      (HasStatus ? I.getType()->getStructElementType(0) : I.getType())
          ->getScalarSizeInBits();
  if (Width != 16 && Width != 32)
    return {};
  // These give four texels of one channel.
  if (Operands.Kind == ImageOperands::Gather ||
      Operands.Kind == ImageOperands::LoadSamples)
    Channels.resize(Channels.size() == 1 ? 4 : 0,
                    Channels.empty() ? 0 : Channels.front());
  return [=](Wave &W) {
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      OperandReader Read(W, Lane);
      ImageAccess Image = readImage(W, Read, Operands);
      if (HasStatus)
        Result.consume_back() =
            Channels.empty() ? Scalar::undef(32)
                             : Read.result(Scalar(32, imageStatus(Image)));
      for (auto [Element, Into] : enumerate(Result))
        Into = Element < Channels.size()
                   ? fromChannel(fetch(W, Read, Operands, Image,
                                       Channels[Element], Element),
                                 Width)
                   : Scalar::undef(Width);
    });
  };
}

static Action prepareStore(const Instruction &I, const ImageOperands &Operands,
                           const SmallVector<unsigned, 4> &Channels) {
  if (Channels.empty() ||
      !is_contained({16u, 32u},
                    I.getOperand(0)->getType()->getScalarSizeInBits()))
    return {};
  return [=](Wave &W) {
    W.forEachLane(W.active(), [&](unsigned Lane) {
      OperandReader Read(W, Lane);
      ImageAccess Image = readImage(W, Read, Operands);
      ArrayRef<Scalar> Data = W.in(0, Lane);
      // The whole texel is written, whatever the mask says.
      std::array<Scalar, 4> Texel;
      Texel.fill(W.Group.Code.Chip.Generation >= 12 ? toChannel(Data.front())
                                                    : Scalar(32, 0));
      for (auto [Element, Channel] : enumerate(Channels))
        Texel[Channel] = Element < Data.size() ? toChannel(Data[Element])
                                               : Scalar::undef(32);
      for (auto [Channel, Value] : enumerate(Texel))
        texelOf(W, Read, Image, Channel).store(0, Value);
    });
  };
}

Action ir::prepareImageAccess(Step &S, Program &) {
  const auto *Call = dyn_cast<IntrinsicInst>(S.Source);
  std::optional<ImageOperands> Found =
      Call ? ImageOperands::of(*Call) : std::nullopt;
  if (!Found)
    return {};
  const ImageOperands &Operands = *Found;

  if (Operands.Kind == ImageOperands::Update) {
    std::optional<Atomic> Update = Atomic::named(Operands.Operation);
    if (!Update)
      return {};
    S.Memory.Writes = spaceBit(Space::Texel);
    return prepareAtomic(S, *Update, [=](Wave &W, unsigned Lane) {
      OperandReader Read(W, Lane);
      ImageAccess Image = readImage(W, Read, Operands);
      return texelOf(W, Read, Image, 0);
    });
  }

  SmallVector<unsigned, 4> Channels;
  for (unsigned Channel : LanesIn(immediate(*Call, *Operands.Mask) & 15))
    Channels.push_back(Channel);
  if (Operands.Kind == ImageOperands::Store) {
    S.Memory.Writes = spaceBit(Space::Texel);
    return prepareStore(*Call, Operands, Channels);
  }
  if (Call->getType()->isVoidTy())
    return [](Wave &) {};
  S.Memory.IsInvariant = Call->doesNotAccessMemory() ||
                         Call->hasMetadata(LLVMContext::MD_invariant_load);
  return prepareRead(*Call, Operands, Channels);
}
