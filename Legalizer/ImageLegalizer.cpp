//===- ImageLegalizer.cpp - Make image intrinsics cheaper -----------------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-image-legalizer shader.mir
//
//===----------------------------------------------------------------------===//

#include "DemandedBits.h"
#include "ImageRules.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

#define DEBUG_TYPE "quadrille-image-legalizer"

using namespace llvm;
using namespace quadrille;

namespace {

/// Applies one fold at a time. The driver offers a changed instruction again,
/// which is how the folds chain.
class ImageLegalizerInfo : public LegalizerInfo {
public:
  void startFunction(const Subtarget &NewST, const DemandedBits &NewDemanded) {
    ST = &NewST;
    Demanded = &NewDemanded;
  }

  explicit ImageLegalizerInfo(const ImageOptions &Options) : Options(Options) {}

  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;

private:
  bool dropUnreadChannels(ImageInstr &Image, LegalizerHelper &Helper) const;
  bool dropZeroOperands(ImageInstr &Image, LegalizerHelper &Helper) const;
  bool useNarrowOperands(ImageInstr &Image, LegalizerHelper &Helper) const;

  ImageOptions Options;
  const Subtarget *ST = nullptr;
  const DemandedBits *Demanded = nullptr;
};

class ImageLegalizer : public ShaderPass {
public:
  static char ID;

  explicit ImageLegalizer(const ImageOptions &Options)
      : ShaderPass(ID, "Quadrille image legalizer", InputStage::Generic,
                   Purpose::Optimization, Preserves::CFG),
        Rules(Options) {}

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override {
    bool HasImages = any_of(MF, [](MachineBasicBlock &MBB) {
      return any_of(MBB, [](MachineInstr &MI) {
        return ImageInstr::match(MI).has_value();
      });
    });
    if (!HasImages)
      return false;
    DemandedBits Demanded(MF);
    Rules.startFunction(ST, Demanded);
    return applyRules(MF, Rules);
  }

private:
  ImageLegalizerInfo Rules;
};

} // namespace

char ImageLegalizer::ID = 0;

Pass *quadrille::createImageLegalizerPass(const ImageOptions &Options) {
  return new ImageLegalizer(Options);
}

static void remark(const ImageInstr &Image, StringRef Name, const Twine &Text) {
  MachineInstr &MI = Image.instr();
  MachineOptimizationRemarkEmitter(*MI.getMF(), nullptr).emit([&] {
    return MachineOptimizationRemark(DEBUG_TYPE, Name, MI.getDebugLoc(),
                                     MI.getParent())
           << Intrinsic::getBaseName(Image.form().ID) << ": " << Text.str();
  });
}

static StringRef describeZero(ImageArg Arg) {
  switch (Arg) {
  case ImageArg::Offset:
    return "offset";
  case ImageArg::Bias:
    return "bias";
  case ImageArg::Lod:
    return "level of detail";
  default:
    return "mip level";
  }
}

bool ImageLegalizerInfo::dropUnreadChannels(ImageInstr &Image,
                                            LegalizerHelper &Helper) const {
  if (!isRemovableRead(Image))
    return false;
  const MachineInstr &MI = Image.instr();
  bool IsUnread = all_of(MI.defs(), [&](const MachineOperand &Result) {
    return Demanded->of(Result.getReg()).isZero();
  });
  std::optional<unsigned> DMask =
      IsUnread
          ? 0
          : planDMask(Image, Demanded->of(MI.getOperand(0).getReg()), ST->MRI);
  if (!DMask)
    return false;

  if (*DMask == 0) {
    remark(Image, "Unread", "removed, since no channel is read");
    eraseImage(Image, Helper.MIRBuilder);
    return true;
  }
  remark(Image, "DMask",
         "dmask 0x" + utohexstr(Image.operand(ImageArg::DMask).getImm(), true) +
             " shrunk to 0x" + utohexstr(*DMask, true));
  shrinkDMask(Image, *DMask, Helper);
  return true;
}

bool ImageLegalizerInfo::dropZeroOperands(ImageInstr &Image,
                                          LegalizerHelper &Helper) const {
  SmallVector<ImageArg, 3> Dropped =
      planZeroOperands(Image, *ST, Options, *Helper.getValueTracking());
  for (ImageArg Arg : Dropped) {
    remark(Image, "ZeroOperand", "dropped a zero " + describeZero(Arg));
    Helper.Observer.changingInstr(Image.instr());
    Image.drop(Arg);
    Helper.Observer.changedInstr(Image.instr());
  }
  return !Dropped.empty();
}

bool ImageLegalizerInfo::useNarrowOperands(ImageInstr &Image,
                                           LegalizerHelper &Helper) const {
  NarrowingPlan Plan = planNarrowing(Image, *ST);
  if (!Plan.Addresses && !Plan.Gradients)
    return false;
  if (Plan.Addresses)
    remark(Image, "A16", "uses 16-bit addresses");
  if (Plan.Gradients)
    remark(Image, "G16", "uses 16-bit gradients");
  narrowOperands(Image, Plan, Helper);
  return true;
}

bool ImageLegalizerInfo::legalizeIntrinsic(LegalizerHelper &Helper,
                                           MachineInstr &MI) const {
  std::optional<ImageInstr> Image = ImageInstr::match(MI);
  if (!Image)
    return true;
  if (std::string Fault = findMalformation(*Image, ST->MRI); !Fault.empty()) {
    reportError(*MI.getMF(), Fault, MI.getDebugLoc());
    eraseImage(*Image, Helper.MIRBuilder);
    return true;
  }
  return dropUnreadChannels(*Image, Helper) ||
         dropZeroOperands(*Image, Helper) || useNarrowOperands(*Image, Helper);
}
