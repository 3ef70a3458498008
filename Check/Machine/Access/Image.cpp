//===- Image.cpp - Image instructions -------------------------------------===//
//
// The address is a run of dwords: the offset, the bias, the value to compare
// with, the derivatives along x and along y, and then the coordinates with the
// level or clamp. Each of these groups starts a new dword, even at 16 bits.
//
//===----------------------------------------------------------------------===//

#include "Machine/Access/Access.h"
#include "World/Resources.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace quadrille::check::machine {

/// The last of several registers may start a tuple, which LLVM's disassembler
/// does not always show.
static unsigned addressRegister(const Operand &Address, unsigned Index) {
  if (Address.Kind != Operand::List)
    return Address.Reg.First + Index;
  unsigned Listed = std::min<unsigned>(Index, Address.Dwords.size() - 1);
  return Address.Dwords[Listed] + Index - Listed;
}

namespace {

enum class Verb : uint8_t {
  Sample,
  Gather,
  LevelOfDetail,
  Load,
  LoadSamples,
  ResourceInfo,
  Store,
  Atomic
};

constexpr struct {
  StringLiteral Prefix;
  Verb Does;
} Verbs[] = {{"image_sample", Verb::Sample},
             {"image_gather4", Verb::Gather},
             {"image_get_lod", Verb::LevelOfDetail},
             {"image_load", Verb::Load},
             {"image_msaa_load", Verb::LoadSamples},
             {"image_get_resinfo", Verb::ResourceInfo},
             {"image_store", Verb::Store},
             {"image_atomic", Verb::Atomic}};

/// In the order of Dimension.
constexpr StringLiteral DimensionNames[] = {
    "1D",       "2D",       "3D",      "CUBE",
    "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};

/// Reads one lane's address from front to back.
class AddressReader {
public:
  AddressReader(const Wave &W, const Operand &Address, unsigned Lane)
      : W(W), Address(Address), Lane(Lane) {}

  void startGroup() { Half = alignTo(Half, 2); }
  /// Widens a 16-bit value.
  uint32_t next(bool Is16Bit = false, bool IsFloat = true) {
    unsigned Index = Half / 2, Shift = Half % 2 * 16;
    Half += Is16Bit ? 1 : 2;
    size_t Register = addressRegister(Address, Index);
    uint32_t Dword = W.V[Register % W.V.size()][Lane];
    if (!Is16Bit)
      return Dword;
    uint16_t Value = Dword >> Shift;
    return IsFloat ? widenChannel(Value) : Value;
  }
  unsigned dwordsRead() const { return (Half + 1) / 2; }

private:
  const Wave &W;
  const Operand &Address;
  unsigned Lane, Half = 0;
};

class ImageOperation {
public:
  ImageOperation(const Instruction &I, Verb Does) : I(I), Does(Does) {}

  /// Returns whether there is a model.
  bool parse(Words Name, const Processor &Chip);
  /// Empty if it loads nothing.
  Registers destination() const;
  bool hasSampler() const { return Does <= Verb::LevelOfDetail; }
  void operator()(RunningWave &W) const;

private:
  /// Returns the number of dwords that the address has.
  unsigned readAddress(const Wave &W, unsigned Lane, ImageAccess &Access) const;
  uint32_t fetch(RunningWave &W, ImageAccess Access, unsigned Index) const;
  void store(RunningWave &W, unsigned Lane, const ImageAccess &Access) const;

  const Instruction &I;
  Verb Does;
  /// None on GFX9, which only tells whether the image has slices.
  std::optional<Dimension> Dim;
  bool HasSlices = false, IsUnnormalized = false;
  bool HasOffset = false, HasBias = false, HasCompare = false,
       HasGradients = false, HasClamp = false, HasLevel = false,
       IsLevelZero = false, HasMip = false;
  bool IsA16 = false, IsG16 = false, HasStatus = false, MayBeHuge = false;
  /// What a store writes to the channels that it leaves out, if not zero.
  bool RepeatsFirstChannel = false;
  /// The last register of the address may be the first of several.
  bool MayEndInTuple = false;
  SmallVector<unsigned, 4> Selected;
  Channels Data = {};
  std::optional<Atomic> Update;
  bool Returns = false;
};

} // namespace

bool ImageOperation::parse(Words Name, const Processor &Chip) {
  if (I.Operands.size() != 3u + hasSampler() || I.has("r128") ||
      (Does == Verb::LoadSamples && Chip.Generation < 11))
    return false;
  StringRef Named = I.text("dim");
  if (Named.consume_front("SQ_RSRC_IMG_"))
    Dim = Dimension(find(DimensionNames, Named) - DimensionNames);
  HasSlices = I.has("da");
  IsUnnormalized = hasSampler() && I.has("unorm");
  IsA16 = I.has("a16");
  HasStatus = I.has("tfe") || I.has("lwe");
  RepeatsFirstChannel = Chip.Generation >= 12;
  MayBeHuge = Chip.Generation >= 12;
  MayEndInTuple = Chip.Generation >= 11;
  for (unsigned Channel = 0; Channel != 4; ++Channel)
    if (I.number("dmask") >> Channel & 1)
      Selected.push_back(Channel);
  bool GivesFour = Does == Verb::Gather || Does == Verb::LoadSamples;
  Data = {I.Operands[0].Reg.First, GivesFour ? 4 : unsigned(Selected.size()),
          I.has("d16")};
  if (Selected.empty() || (GivesFour && Selected.size() != 1) ||
      Data.First + Data.dwords() + HasStatus > FirstAGPR)
    return false;

  if (Does == Verb::Atomic) {
    Update = Atomic::parse(std::move(Name));
    // The mask gives the size of the data.
    if (Update && Update->Update)
      Update->Bytes = Data.Count > 1u + Update->HasSecond ? 8 : 4;
    Returns = Atomic::returns(I);
    return Update && !HasStatus &&
           Data.Count == Update->dwords() * (1 + Update->HasSecond);
  }
  HasOffset = Name.take("o");
  HasBias = Name.take("b");
  HasCompare = Name.take("c");
  HasGradients = Name.take("d") || Name.take("cd");
  HasClamp = Name.take("cl");
  HasLevel = Name.take("l");
  IsLevelZero = Name.take("lz");
  HasMip = Name.take("mip") || Does == Verb::ResourceInfo;
  IsG16 = Name.take("g16") || (IsA16 && !Chip.has("g16"));
  Returns = Does != Verb::Store && I.Operands[0].isVector();
  return Name.left().empty();
}

Registers ImageOperation::destination() const {
  unsigned Dwords = Update ? Update->dwords() : Data.dwords() + HasStatus;
  return vectorRegisters(Data.First, Returns ? Dwords : 0);
}

unsigned ImageOperation::readAddress(const Wave &W, unsigned Lane,
                                     ImageAccess &Access) const {
  AddressReader Address(W, I.Operands[1], Lane);
  if (HasOffset)
    Access.Offset = Address.next();
  if (HasBias)
    Access.Bias = Address.next(IsA16);
  Address.startGroup();
  if (HasCompare)
    Access.Compare = Address.next();
  if (HasGradients)
    for (std::array<uint32_t, 3> *Along : {&Access.AlongX, &Access.AlongY}) {
      for (unsigned Axis = 0; Axis != gradientCount(Access.Dim); ++Axis)
        (*Along)[Axis] = Address.next(IsG16);
      Address.startGroup();
    }
  if (Does != Verb::ResourceInfo)
    for (unsigned Axis = 0; Axis != coordinateCount(Access.Dim); ++Axis)
      Access.Coordinates[Axis] = Address.next(IsA16, hasSampler());
  if (HasLevel || IsLevelZero)
    Access.Level = HasLevel ? Address.next(IsA16) : 0;
  if (HasClamp)
    Access.Clamp = Address.next(IsA16);
  if (HasMip)
    Access.Mip = Address.next(IsA16, /*IsFloat=*/false);
  return Address.dwordsRead();
}

uint32_t ImageOperation::fetch(RunningWave &W, ImageAccess Access,
                               unsigned Index) const {
  switch (Does) {
  case Verb::Sample:
    return sampleChannel(Access, Selected[Index]);
  case Verb::Gather:
    return gatherTexel(Access, Selected[0], Index);
  case Verb::LevelOfDetail:
    return levelOfDetail(Access, Selected[Index]);
  case Verb::ResourceInfo:
    return resourceInfo(Access, Selected[Index]);
  case Verb::LoadSamples: {
    uint32_t &Sample = Access.Coordinates[coordinateCount(Access.Dim) - 1];
    Sample = (Sample & ~3u) + Index;
    return W.Into.Final.read(locateTexel(Access, Selected[0]), 4);
  }
  default:
    return W.Into.Final.read(locateTexel(Access, Selected[Index]), 4);
  }
}

void ImageOperation::store(RunningWave &W, unsigned Lane,
                           const ImageAccess &Access) const {
  std::array<uint32_t, 4> Texel;
  Texel.fill(RepeatsFirstChannel ? Data.get(W, Lane, 0) : 0);
  for (auto [Index, Channel] : enumerate(Selected))
    Texel[Channel] = Data.get(W, Lane, Index);
  for (auto [Channel, Value] : enumerate(Texel))
    W.Into.Final.write(locateTexel(Access, Channel), 4, Value);
}

void ImageOperation::operator()(RunningWave &W) const {
  ImageAccess Common;
  Common.Descriptor = descriptorIn<8>(W, I.Operands[2].Reg);
  if (hasSampler())
    Common.Sampler = descriptorIn<4>(W, I.Operands[3].Reg);
  Common.Dim = Dim.value_or(dimensionIn(Common.Descriptor));
  Common.IsUnnormalized = IsUnnormalized;
  Common.MayBeHuge = MayBeHuge;
  // An instruction that is wrong about slices reaches other texels. That is no
  // fault in itself, as the IR may have no use for this descriptor.
  if (!Dim &&
      HasSlices != is_contained({Dimension::Cube, Dimension::D1Array,
                                 Dimension::D2Array, Dimension::D2ArrayMSAA},
                                Common.Dim))
    Common.Descriptor[0] ^= ~0u;

  bool Differentiates =
      hasSampler() && !HasGradients && !HasLevel && !IsLevelZero;
  const Operand &Address = I.Operands[1];
  for (unsigned First = 0; First != W.Size; First += 4) {
    uint64_t On = W.exec() >> First & 15;
    if (!On)
      continue;
    // Derivatives come from the registers of the quad, whichever lanes are on.
    std::array<ImageAccess, 4> Quad;
    std::array<std::array<uint32_t, 4>, 4> Coordinates;
    unsigned Dwords = 0;
    for (unsigned Lane = 0; Lane != 4; ++Lane) {
      Quad[Lane] = Common;
      Dwords = readAddress(W, First + Lane, Quad[Lane]);
      Coordinates[Lane] = Quad[Lane].Coordinates;
    }
    if (Address.Kind == Operand::List && Dwords > Address.Dwords.size() &&
        !MayEndInTuple)
      return W.stop(Ending::Fault, "has too short an address");
    for (unsigned Index = 0; Index != Dwords; ++Index)
      W.checkRead(vectorRegisters(addressRegister(Address, Index), 1));

    forEachLane(On, [&](unsigned InQuad) {
      ImageAccess &Access = Quad[InQuad];
      unsigned Lane = First + InQuad;
      if (Differentiates)
        Access.differentiate(Coordinates);
      if (Update)
        return Update->run(W, Lane, locateTexel(Access, 0), Data.First,
                           Data.First + Update->dwords(),
                           Returns ? std::optional(Data.First) : std::nullopt);
      if (Does == Verb::Store)
        return store(W, Lane, Access);
      for (unsigned Index = 0; Returns && Index != Data.Count; ++Index)
        Data.set(W, Lane, Index, fetch(W, Access, Index));
      if (Returns && HasStatus)
        W.V[Data.First + Data.dwords()][Lane] = imageStatus(Access);
    });
  }
}

Operation bindImage(const Instruction &I, Words Name, const Processor &Chip) {
  for (const auto &[Prefix, Does] : Verbs) {
    if (!StringRef(I.Name).starts_with(Prefix))
      continue;
    Words Spelling(Prefix);
    for (StringRef Word : Spelling.left())
      Name.take(Word);
    ImageOperation Image(I, Does);
    if (!Image.parse(Name, Chip))
      return {};

    Operation Bound{Image, Queue::Memory, Image.destination()};
    if (Chip.Generation >= 12 &&
        (Image.hasSampler() || Does == Verb::LoadSamples))
      Bound.Joins = Queue::Sample;
    else if (!Bound.Loads.Count && !Image.hasSampler())
      Bound.Joins = storeQueue(Chip);
    return Bound;
  }
  return {};
}

} // namespace quadrille::check::machine
