//===- NarrowAddresses.cpp - Use A16 and G16 for extended values ----------===//
//
// A16 makes the bias, the coordinates and the level 16 bits wide, all at once.
// G16 does so for the gradients. The offset and the compare value never change.
//
//===----------------------------------------------------------------------===//

#include "../Constants.h"
#include "ImageRules.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace quadrille;

static constexpr ImageArg AddressArgs[] = {ImageArg::Bias,
                                           ImageArg::Coordinates, ImageArg::Lod,
                                           ImageArg::Clamp, ImageArg::Mip};

namespace {

/// Where the 16-bit form of an operand comes from. With neither a source nor a
/// constant, the operand is undefined.
struct NarrowValue {
  Register Source;
  /// Set if the source is a vector.
  Register Index;
  std::optional<APInt> Constant;
};

} // namespace

static std::optional<APInt> findNarrowConstant(Register Reg, bool IsFloat,
                                               const MachineRegisterInfo &MRI) {
  if (!IsFloat) {
    std::optional<ValueAndVReg> Bits =
        getAnyConstantVRegValWithLookThrough(Reg, MRI);
    if (!Bits || !Bits->Value.isIntN(16))
      return std::nullopt;
    return Bits->Value.trunc(16);
  }
  std::optional<APFloat> Value = findFloatConstant(Reg, MRI);
  bool LosesInfo = true;
  if (Value && !Value->isNaN())
    Value->convert(APFloat::IEEEhalf(), APFloat::rmTowardZero, &LosesInfo);
  if (!Value || LosesInfo)
    return std::nullopt;
  return Value->bitcastToAPInt();
}

/// Before GFX12 an image has at most 16,384 texels or layers along an axis, so
/// a negative coordinate is outside it however it is extended.
static bool hasHugeImages(const MachineFunction &MF) {
  return hasFeature(MF.getSubtarget(), Feature::GFX12Insts);
}

static std::optional<NarrowValue> findNarrowValue(Register Reg, ImageArg Arg,
                                                  const ImageInstr &Image) {
  const MachineFunction &MF = *Image.instr().getMF();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  bool IsFloat = Image.form().has(ImageArg::Sampler);

  if (MRI.getType(Reg) == S16)
    return NarrowValue{Reg, {}, {}};
  Reg = findOrigin(Reg, MRI);
  if (mi_match(Reg, MRI, m_GImplicitDef()))
    return NarrowValue{};
  if (std::optional<APInt> Constant = findNarrowConstant(Reg, IsFloat, MRI))
    return NarrowValue{{}, {}, Constant};

  NarrowValue Value;
  if (const auto *Extract = getOpcodeDef<GExtractVectorElement>(Reg, MRI)) {
    Value.Index = Extract->getIndexReg();
    Reg = getSrcRegIgnoringCopies(Extract->getVectorReg(), MRI);
  }
  // The texture unit keeps a denormal half, so the extension must keep it too.
  bool IsExact =
      IsFloat ? mi_match(Reg, MRI, m_GFPExt(m_Reg(Value.Source))) &&
                    MF.getDenormalMode(APFloat::IEEEhalf()).Input ==
                        DenormalMode::IEEE
              : mi_match(Reg, MRI, m_GZExt(m_Reg(Value.Source))) ||
                    (Arg == ImageArg::Coordinates && !hasHugeImages(MF) &&
                     mi_match(Reg, MRI, m_GSExt(m_Reg(Value.Source))));
  if (!IsExact || MRI.getType(Value.Source).getScalarType() != S16)
    return std::nullopt;
  return Value;
}

namespace {

/// Whether some operands can all be 16 bits wide, and whether that gains.
struct Narrowability {
  bool Possible = true;
  bool SavesExtension = false;
};

} // namespace

static Narrowability checkOperands(const ImageInstr &Image,
                                   ArrayRef<ImageArg> Args) {
  Narrowability Result;
  for (ImageArg Arg : Args)
    for (const MachineOperand &MO : Image.operands(Arg)) {
      std::optional<NarrowValue> Value =
          findNarrowValue(MO.getReg(), Arg, Image);
      Result.Possible &= Value.has_value();
      Result.SavesExtension |=
          Value && Value->Source && Value->Source != MO.getReg();
    }
  return Result;
}

NarrowingPlan quadrille::planNarrowing(const ImageInstr &Image,
                                       const Subtarget &ST) {
  if (!ST.has(Feature::A16))
    return {};
  Narrowability Addresses = checkOperands(Image, AddressArgs);
  Narrowability Gradients = checkOperands(Image, ImageArg::Gradients);
  if (ST.has(Feature::G16))
    return {Addresses.Possible && Addresses.SavesExtension,
            Gradients.Possible && Gradients.SavesExtension};

  // Without G16, the A16 bit covers the gradients too.
  bool Both = Addresses.Possible && Gradients.Possible &&
              (Addresses.SavesExtension || Gradients.SavesExtension);
  return {Both, Both && Image.form().has(ImageArg::Gradients)};
}

static Register buildNarrow(const NarrowValue &Value, LLT Ty,
                            MachineIRBuilder &B) {
  if (Value.Constant)
    return B.buildConstant(Ty, *Value.Constant).getReg(0);
  if (!Value.Source)
    return B.buildUndef(Ty).getReg(0);
  if (Value.Index)
    return B.buildExtractVectorElement(S16, Value.Source, Value.Index)
        .getReg(0);
  return Value.Source;
}

void quadrille::narrowOperands(const ImageInstr &Image, NarrowingPlan Plan,
                               LegalizerHelper &Helper) {
  SmallVector<ImageArg> Args;
  if (Plan.Addresses)
    append_range(Args, AddressArgs);
  if (Plan.Gradients)
    Args.push_back(ImageArg::Gradients);

  Helper.MIRBuilder.setInstrAndDebugLoc(Image.instr());
  Helper.Observer.changingInstr(Image.instr());
  for (ImageArg Arg : Args)
    for (MachineOperand &MO : Image.operands(Arg)) {
      std::optional<NarrowValue> Value =
          findNarrowValue(MO.getReg(), Arg, Image);
      if (!Value)
        reportBrokenInvariant("each operand in the plan has a 16-bit form");
      LLT Wide = Helper.MIRBuilder.getMRI()->getType(MO.getReg());
      MO.setReg(
          buildNarrow(*Value, Wide.changeElementSize(16), Helper.MIRBuilder));
    }
  Helper.Observer.changedInstr(Image.instr());
}
