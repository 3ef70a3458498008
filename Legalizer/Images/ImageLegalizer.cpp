//===- ImageLegalizer.cpp - Make image intrinsics cheaper -----------------===//
//
//   llc -load Quadrille.so -run-pass=quadrille-image-legalizer shader.mir
//
//===----------------------------------------------------------------------===//

#include "ImageRules.h"
#include "UsedBits.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

#define DEBUG_TYPE "quadrille-image-legalizer"

using namespace llvm;
using namespace quadrille;

namespace {

struct FoldContext {
  const Subtarget &ST;
  const ImageOptions &Options;
  const UsedBits &Used;
  /// The arguments whose folds are on.
  ArrayRef<ImageArg> Droppable;
  LegalizerHelper &Helper;
  /// What a fold has to add to its remark.
  std::string Detail = {};
};

} // namespace

template <ImageArg Arg>
static bool dropZero(ImageInstr &Image, FoldContext &Ctx) {
  if (!is_contained(planZeroOperands(Image, Ctx.Droppable, Ctx.ST, Ctx.Options,
                                     *Ctx.Helper.getValueTracking()),
                    Arg))
    return false;
  Ctx.Helper.Observer.changingInstr(Image.instr());
  Image.drop(Arg);
  Ctx.Helper.Observer.changedInstr(Image.instr());
  return true;
}

/// The dmask that \p Image can do with, which is zero if it can go.
static std::optional<unsigned> findNeededDMask(const ImageInstr &Image,
                                               const FoldContext &Ctx) {
  if (!isRemovableRead(Image))
    return std::nullopt;
  const MachineInstr &MI = Image.instr();
  if (all_of(MI.defs(), [&](const MachineOperand &Result) {
        return Ctx.Used.of(Result.getReg()).isZero();
      }))
    return 0;
  return planDMask(Image, Ctx.Used.of(MI.getOperand(0).getReg()), Ctx.ST.MRI);
}

static bool eraseUnread(ImageInstr &Image, FoldContext &Ctx) {
  if (findNeededDMask(Image, Ctx) != 0U)
    return false;
  eraseImage(Image, Ctx.Helper.MIRBuilder);
  return true;
}

static bool dropUnreadChannels(ImageInstr &Image, FoldContext &Ctx) {
  unsigned DMask = findNeededDMask(Image, Ctx).value_or(0);
  if (!DMask)
    return false;
  Ctx.Detail = ", dmask 0x" +
               utohexstr(Image.operand(ImageArg::DMask).getImm(), true) +
               " shrunk to 0x" + utohexstr(DMask, true);
  shrinkDMask(Image, DMask, Ctx.Helper);
  return true;
}

static bool narrowAddresses(ImageInstr &Image, FoldContext &Ctx) {
  NarrowingPlan Plan = planNarrowing(Image, Ctx.ST);
  // With G16 the gradients have a fold of their own. Without, A16 covers them.
  Plan.Gradients &= !Ctx.ST.has(Feature::G16);
  if (Plan.Addresses)
    narrowOperands(Image, Plan, Ctx.Helper);
  return Plan.Addresses;
}

static bool narrowGradients(ImageInstr &Image, FoldContext &Ctx) {
  if (!Ctx.ST.has(Feature::G16) || !planNarrowing(Image, Ctx.ST).Gradients)
    return false;
  narrowOperands(Image, {/*Addresses=*/false, /*Gradients=*/true}, Ctx.Helper);
  return true;
}

namespace {

struct FoldRow {
  StringLiteral Name;
  bool (*Apply)(ImageInstr &, FoldContext &);
  ImageArg Operand;
  StringLiteral Remark;
};

/// Applies one fold at a time. The driver offers a changed instruction again.
class ImageLegalizerInfo : public LegalizerInfo {
public:
  ImageLegalizerInfo(const ImageOptions &Options, RuleNames Disabled);

  void startFunction(const Subtarget &NewST, const UsedBits &NewUsed) {
    ST = &NewST;
    Used = &NewUsed;
  }
  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;

private:
  ImageOptions Options;
  SmallVector<FoldRow, 0> Folds;
  SmallVector<ImageArg> Operands;
  const Subtarget *ST = nullptr;
  const UsedBits *Used = nullptr;
};

class ImageLegalizer : public ShaderPass {
public:
  static char ID;

  ImageLegalizer(const ImageOptions &Options, RuleNames Disabled)
      : ShaderPass(ID, "Quadrille image legalizer", InputStage::Generic,
                   Purpose::Optimization, Preserves::CFG),
        Rules(Options, Disabled) {}

protected:
  bool run(MachineFunction &MF, const Subtarget &ST) override {
    bool HasImages = any_of(MF, [](MachineBasicBlock &MBB) {
      return any_of(MBB, [](MachineInstr &MI) {
        return ImageInstr::match(MI).has_value();
      });
    });
    if (!HasImages)
      return false;
    UsedBits Used(MF);
    Rules.startFunction(ST, Used);
    return applyRules(MF, Rules);
  }

private:
  ImageLegalizerInfo Rules;
};

} // namespace

char ImageLegalizer::ID = 0;

Pass *quadrille::createImageLegalizerPass(const ImageOptions &Options,
                                          RuleNames Disabled) {
  return new ImageLegalizer(Options, Disabled);
}

ImageLegalizerInfo::ImageLegalizerInfo(const ImageOptions &Options,
                                       RuleNames Disabled)
    : Options(Options) {
  static constexpr FoldRow Rows[] = {
#define IMAGE_FOLD(Name, Function, Operand, Remark)                            \
  {Name, Function, ImageArg::Operand, Remark},
#define FOLD(...)
#include "quadrille/Legalizer/Folds.def"
  };
  for (const FoldRow &Row : Rows)
    if (!is_contained(Disabled, Row.Name)) {
      Folds.push_back(Row);
      Operands.push_back(Row.Operand);
    }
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

  const ImageIntrinsic &Form = Image->form();
  const MachineBasicBlock &MBB = *MI.getParent();
  DebugLoc Location = MI.getDebugLoc();
  FoldContext Ctx{*ST, Options, *Used, Operands, Helper};
  for (const FoldRow &Row : Folds)
    if (Form.has(Row.Operand) && Row.Apply(*Image, Ctx)) {
      emitRemark(DEBUG_TYPE, Row.Name, MBB, Location,
                 Intrinsic::getBaseName(Form.ID) + ": " + Row.Remark +
                     Ctx.Detail);
      return true;
    }
  return false;
}
