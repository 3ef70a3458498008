//===- ZeroOperands.cpp - Drop a zero bias, level, mip or offset ----------===//

#include "../Constants.h"
#include "ImageRules.h"

using namespace llvm;
using namespace quadrille;

// No other argument can go: a zero clamp, compare value or gradient has an
// effect.
static constexpr std::pair<ImageArg, NumberKind> Droppable[] = {
    {ImageArg::Offset, NumberKind::Integer},
    {ImageArg::Bias, NumberKind::Float},
    {ImageArg::Lod, NumberKind::Float},
    {ImageArg::Mip, NumberKind::Integer}};

static bool isNegativeConstant(Register Reg, const MachineRegisterInfo &MRI) {
  std::optional<APFloat> Value = findFloatConstant(Reg, MRI);
  return Value && Value->isNegative() && !Value->isNaN();
}

SmallVector<ImageArg, 3> quadrille::planZeroOperands(
    const ImageInstr &Image, ArrayRef<ImageArg> Candidates, const Subtarget &ST,
    const ImageOptions &Options, GISelValueTracking &VT) {
  SmallVector<ImageArg, 3> Zeros;
  for (auto [Arg, Kind] : Droppable) {
    if (!Image.form().has(Arg) || !is_contained(Candidates, Arg))
      continue;
    Register Value = Image.operand(Arg).getReg();
    if (isProvablyZero(Value, Kind, VT) ||
        (Arg == ImageArg::Lod && Options.FoldNegativeLod &&
         isNegativeConstant(Value, ST.MRI)))
      Zeros.push_back(Arg);
  }

  // The processor needs only the final form, not those on the way to it.
  auto CanDrop = [&](ArrayRef<ImageArg> Args) {
    const ImageIntrinsic *Form = &Image.form();
    for (ImageArg Arg : Args)
      Form = Form ? Form->without(Arg) : nullptr;
    return Form && ST.supports(*Form);
  };
  if (Zeros.empty() || CanDrop(Zeros))
    return Zeros;
  for (ImageArg Arg : Zeros)
    if (CanDrop(Arg))
      return {Arg};
  return {};
}
