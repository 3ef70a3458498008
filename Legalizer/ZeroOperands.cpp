//===- ZeroOperands.cpp - Drop a zero bias, level, mip or offset ----------===//

#include "Constants.h"
#include "ImageRules.h"

using namespace llvm;
using namespace quadrille;

// A zero clamp, compare value or gradient means something, so these are all.
static constexpr std::pair<ImageArg, NumberKind> Droppable[] = {
    {ImageArg::Offset, NumberKind::Integer},
    {ImageArg::Bias, NumberKind::Float},
    {ImageArg::Lod, NumberKind::Float},
    {ImageArg::Mip, NumberKind::Integer}};

static bool isNegativeConstant(Register Reg, const MachineRegisterInfo &MRI) {
  std::optional<APFloat> Value = findFloatConstant(Reg, MRI);
  return Value && Value->isNegative() && !Value->isNaN();
}

SmallVector<ImageArg, 3>
quadrille::planZeroOperands(const ImageInstr &Image, const Subtarget &ST,
                            const ImageOptions &Options,
                            GISelValueTracking &VT) {
  SmallVector<ImageArg, 3> Dropped;
  const ImageIntrinsic *Form = &Image.form();
  for (auto [Arg, Kind] : Droppable) {
    if (!Form->has(Arg))
      continue;
    Register Value = Image.operand(Arg).getReg();
    bool ActsAsZero = isProvablyZero(Value, Kind, VT) ||
                      (Arg == ImageArg::Lod && Options.FoldNegativeLod &&
                       isNegativeConstant(Value, ST.MRI));
    // The offset goes first, because newer processors lack most gathers that
    // have one, and no later step may need such a form on the way.
    const ImageIntrinsic *Shorter = ActsAsZero ? Form->without(Arg) : nullptr;
    if (Shorter && ST.supports(*Shorter)) {
      Dropped.push_back(Arg);
      Form = Shorter;
    }
  }
  return Dropped;
}
