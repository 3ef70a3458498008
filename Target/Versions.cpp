//===- Versions.cpp - What differs between releases of LLVM ---------------===//

#include "quadrille/Target/Versions.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/Legalizer.h"
#include "llvm/CodeGen/GlobalISel/LostDebugLocObserver.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;

static constexpr StringLiteral OldModeOfOthers = "denormal-fp-math",
                               OldModeOfFloats = "denormal-fp-math-f32";

namespace {

class OtherDivergence
    : public TargetTransformInfoImplCRTPBase<OtherDivergence> {
public:
  OtherDivergence(std::function<bool(const Instruction &)> IsSource,
                  const DataLayout &DL)
      : TargetTransformInfoImplCRTPBase(DL), IsSource(std::move(IsSource)) {}

  bool hasBranchDivergence(const Function *) const override { return true; }

#if LLVM_VERSION_MAJOR >= 23
  ValueUniformity getValueUniformity(const Value *V) const override {
    return classify<ValueUniformity>(V);
  }
#else
  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    return classify<InstructionUniformity>(V);
  }
#endif

private:
  template <typename Uniformity> Uniformity classify(const Value *V) const {
    const auto *I = dyn_cast<Instruction>(V);
    return I && IsSource(*I) ? Uniformity::NeverUniform : Uniformity::Default;
  }

  std::function<bool(const Instruction &)> IsSource;
};

} // namespace

TargetTransformInfo
quadrille::treatAsDivergence(std::function<bool(const Instruction &)> IsSource,
                             const DataLayout &DL) {
  return TargetTransformInfo(
      std::make_unique<OtherDivergence>(std::move(IsSource), DL));
}

void quadrille::legalizeFunction(MachineIRBuilder &B,
                                 GISelChangeObserver *Observer) {
  MachineFunction &MF = B.getMF();
  LostDebugLocObserver Locations("quadrille");
  GISelValueTracking VT(MF);
  Legalizer::legalizeMachineFunction(MF, *MF.getSubtarget().getLegalizerInfo(),
                                     Observer, Locations, B,
#if LLVM_VERSION_MAJOR >= 23
                                     /*Libcalls=*/nullptr,
#endif
                                     &VT);
}

#if LLVM_VERSION_MAJOR >= 23

LLT quadrille::withKind(LLT Ty, ValueKind Kind) {
  unsigned Bits = Ty.getScalarSizeInBits();
  if (Kind == ValueKind::Unsaid)
    return Ty.changeElementType(LLT::scalar(Bits));
  if (Kind == ValueKind::BFloat && Bits == 16)
    return Ty.changeElementType(LLT::bfloat16());
  bool IsFloat =
      Kind == ValueKind::Float && is_contained({16U, 32U, 64U, 128U}, Bits);
  return Ty.changeElementType(IsFloat ? LLT::floatIEEE(Bits)
                                      : LLT::integer(Bits));
}

static GISelValueTracking trackValues(const MachineRegisterInfo &MRI) {
  return GISelValueTracking(const_cast<MachineFunction &>(MRI.getMF()));
}

bool quadrille::isNeverNaN(Register Reg, const MachineRegisterInfo &MRI) {
  return trackValues(MRI).isKnownNeverNaN(Reg);
}

bool quadrille::isNeverSignallingNaN(Register Reg,
                                     const MachineRegisterInfo &MRI) {
  return trackValues(MRI).isKnownNeverSNaN(Reg);
}

LegalizerHelper quadrille::makeLegalizerHelper(const LegalizerInfo &Rules,
                                               GISelChangeObserver &Observer,
                                               MachineIRBuilder &B,
                                               GISelValueTracking &VT) {
  return {B.getMF(), Rules, Observer, B, /*Libcalls=*/nullptr, &VT};
}

std::optional<SmallVector<Type *>>
quadrille::findOverloads(Intrinsic::ID ID, FunctionType *Signature) {
  SmallVector<Type *> Overloads;
  if (!Intrinsic::isSignatureValid(ID, Signature, Overloads))
    return std::nullopt;
  return Overloads;
}

std::optional<TargetLowering::IntrinsicInfo>
quadrille::findMemoryAccess(const CallBase &Call, MachineFunction &MF) {
  SmallVector<TargetLowering::IntrinsicInfo, 1> Accesses;
  MF.getSubtarget().getTargetLowering()->getTgtMemIntrinsic(
      Accesses, Call, MF, Call.getIntrinsicID());
  if (Accesses.empty())
    return std::nullopt;
  return Accesses.front();
}

StringRef quadrille::nameOf(const SubtargetFeatureKV &Feature) {
  return Feature.key();
}

StringRef quadrille::currentFeatureName(StringRef Name) {
  return Name == "allocate1_5xvgprs" ? "1536-physical-vgprs" : Name;
}

std::string quadrille::spellDenormalModes(DenormalMode OfOthers,
                                          DenormalMode OfFloats) {
  auto Spell = [](DenormalMode Mode) {
    return denormalModeKindName(Mode.Output, /*LegacyName=*/false).str() + "|" +
           denormalModeKindName(Mode.Input, /*LegacyName=*/false).str();
  };
  return "denormal_fpenv(" + Spell(OfOthers) + ", float: " + Spell(OfFloats) +
         ")";
}

void quadrille::setDenormalModes(Function &F, DenormalMode OfOthers,
                                 DenormalMode OfFloats) {
  F.removeFnAttr(Attribute::DenormalFPEnv);
  if (OfOthers != DenormalMode::getIEEE() || OfFloats != OfOthers)
    F.addFnAttrs(AttrBuilder(F.getContext())
                     .addDenormalFPEnvAttr(DenormalFPEnv(OfOthers, OfFloats)));
}

bool quadrille::hasIgnoredDenormalMode(const Function &F) {
  return F.hasFnAttribute(OldModeOfOthers) || F.hasFnAttribute(OldModeOfFloats);
}

#else

LLT quadrille::withKind(LLT Ty, ValueKind) { return Ty; }

bool quadrille::isNeverNaN(Register Reg, const MachineRegisterInfo &MRI) {
  return isKnownNeverNaN(Reg, MRI);
}

bool quadrille::isNeverSignallingNaN(Register Reg,
                                     const MachineRegisterInfo &MRI) {
  return isKnownNeverSNaN(Reg, MRI);
}

LegalizerHelper quadrille::makeLegalizerHelper(const LegalizerInfo &Rules,
                                               GISelChangeObserver &Observer,
                                               MachineIRBuilder &B,
                                               GISelValueTracking &VT) {
  return {B.getMF(), Rules, Observer, B, &VT};
}

std::optional<SmallVector<Type *>>
quadrille::findOverloads(Intrinsic::ID ID, FunctionType *Signature) {
  SmallVector<Type *> Overloads;
  if (!Intrinsic::getIntrinsicSignature(ID, Signature, Overloads))
    return std::nullopt;
  return Overloads;
}

std::optional<TargetLowering::IntrinsicInfo>
quadrille::findMemoryAccess(const CallBase &Call, MachineFunction &MF) {
  TargetLowering::IntrinsicInfo Access;
  if (!MF.getSubtarget().getTargetLowering()->getTgtMemIntrinsic(
          Access, Call, MF, Call.getIntrinsicID()))
    return std::nullopt;
  return Access;
}

StringRef quadrille::nameOf(const SubtargetFeatureKV &Feature) {
  return Feature.Key;
}

StringRef quadrille::currentFeatureName(StringRef Name) { return Name; }

std::string quadrille::spellDenormalModes(DenormalMode OfOthers,
                                          DenormalMode OfFloats) {
  return formatv(R"("{0}"="{1}" "{2}"="{3}")", OldModeOfOthers, OfOthers.str(),
                 OldModeOfFloats, OfFloats.str());
}

void quadrille::setDenormalModes(Function &F, DenormalMode OfOthers,
                                 DenormalMode OfFloats) {
  F.removeFnAttr(OldModeOfOthers);
  F.removeFnAttr(OldModeOfFloats);
  if (OfOthers != DenormalMode::getIEEE())
    F.addFnAttr(OldModeOfOthers, OfOthers.str());
  if (OfFloats != OfOthers)
    F.addFnAttr(OldModeOfFloats, OfFloats.str());
}

bool quadrille::hasIgnoredDenormalMode(const Function &) { return false; }

#endif
