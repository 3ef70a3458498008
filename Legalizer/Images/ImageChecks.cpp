//===- ImageChecks.cpp - Say why an image intrinsic cannot compile --------===//

#include "ImageRules.h"
#include "quadrille/Target/Invariant.h"

using namespace llvm;
using namespace quadrille;

static std::string nameOf(const ImageInstr &Image) {
  return Intrinsic::getBaseName(Image.form().ID).str();
}

std::string quadrille::findMalformation(const ImageInstr &Image,
                                        const MachineRegisterInfo &MRI) {
  static constexpr std::pair<ImageArg, StringLiteral> Immediates[] = {
      {ImageArg::DMask, "dmask"},
      {ImageArg::Unorm, "unorm"},
      {ImageArg::TexFailControl, "texfailctrl"},
      {ImageArg::CachePolicy, "cachepolicy"}};

  const MachineInstr &MI = Image.instr();
  unsigned Expected = Image.form().numArguments();
  unsigned Given = MI.getNumExplicitOperands() - MI.getNumExplicitDefs() - 1;
  if (Given != Expected)
    return nameOf(Image) + " takes " + std::to_string(Expected) +
           " arguments, not " + std::to_string(Given);

  for (auto [Arg, Name] : Immediates)
    if (Image.form().has(Arg) && !Image.operand(Arg).isImm())
      return (nameOf(Image) + " needs a constant " + Name).str();

  static_assert(isAscending({ImageArg::Data, ImageArg::Mip, ImageArg::Resource,
                             ImageArg::Sampler, ImageArg::Unorm,
                             ImageArg::TexFailControl, ImageArg::CachePolicy}),
                "only immediates follow the sampler");
  for (ImageArg Arg : enum_seq_inclusive(ImageArg::Data, ImageArg::Sampler,
                                         force_iteration_on_noniterable_enum))
    for (const MachineOperand &MO : Image.operands(Arg))
      if (Arg != ImageArg::DMask &&
          (!MO.isReg() || !MRI.getType(MO.getReg()).isValid()))
        return nameOf(Image) + " needs a generic virtual register as operand " +
               std::to_string(MO.getOperandNo());
  return {};
}

/// The width of the elements of the first operand with the role \p Arg, or 0.
static unsigned widthOf(const ImageInstr &Image, ImageArg Arg,
                        const MachineRegisterInfo &MRI) {
  if (!Image.form().has(Arg))
    return 0;
  return MRI.getType(Image.operand(Arg).getReg()).getScalarSizeInBits();
}

static bool isD16(const ImageInstr &Image, const MachineRegisterInfo &MRI) {
  const MachineInstr &MI = Image.instr();
  if (Image.form().Kind == ImageIntrinsic::Operation::Atomic)
    return false;
  if (MI.getNumExplicitDefs() == 0)
    return widthOf(Image, ImageArg::Data, MRI) == 16;
  return MRI.getType(MI.getOperand(0).getReg()).getScalarSizeInBits() == 16;
}

/// The variant that is missing, to follow the name of the intrinsic.
static StringRef findMissingVariant(const ImageInstr &Image,
                                    const Subtarget &ST) {
  using Operation = ImageIntrinsic::Operation;
  const ImageIntrinsic &Form = Image.form();
  auto Width = [&](ImageArg Arg) { return widthOf(Image, Arg, ST.MRI); };
  unsigned Address = Width(
      Form.has(ImageArg::Coordinates) ? ImageArg::Coordinates : ImageArg::Mip);

  if (Address != 16 && Address != 32)
    return "addresses that are neither 16 nor 32 bits wide";
  if (Address == 16 && !ST.has(Feature::A16))
    return "16-bit addresses";
  if (Form.has(ImageArg::Bias) && Width(ImageArg::Bias) != Address)
    return "a bias and coordinates of different widths";
  if (Form.has(ImageArg::Gradients) && Width(ImageArg::Gradients) != Address &&
      !ST.has(Feature::G16))
    return "gradients and coordinates of different widths";
  if (isD16(Image, ST.MRI) &&
      (!ST.has(Feature::GFX8Insts) || Form.Kind == Operation::GetLod ||
       Form.Kind == Operation::GetResInfo))
    return "16-bit data";
  if (Image.operand(ImageArg::TexFailControl).getImm() & 1 &&
      ST.has(Feature::GFX90AInsts))
    return "TFE";
  return "";
}

std::string quadrille::findMissingSupport(const ImageInstr &Image,
                                          const Subtarget &ST) {
  bool HasForm = ST.supports(Image.form());
  StringRef Variant = HasForm ? findMissingVariant(Image, ST) : "";
  if (HasForm && Variant.empty())
    return {};
  StringRef CPU = ST.STI.getCPU();
  return ((CPU.empty() ? "the generic processor" : CPU) +
          " has no instruction for " + nameOf(Image) +
          (HasForm ? " with " : "") + Variant)
      .str();
}
