//===- ImageOperands.cpp - Where an image intrinsic has what --------------===//

#include "IR/Effects/ImageOperands.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

std::optional<ImageOperands> ImageOperands::of(const IntrinsicInst &Call) {
  static constexpr StringLiteral Dimensions[] = {
      "1d", "2d", "3d", "cube", "1darray", "2darray", "2dmsaa", "2darraymsaa"};
  static constexpr StringLiteral Kinds[] = {"sample",     "gather4",   "getlod",
                                            "load",       "msaa.load", "store",
                                            "getresinfo", "atomic"};
  StringRef Name = Intrinsic::getBaseName(Call.getIntrinsicID());
  if (!Name.consume_front("llvm.amdgcn.image."))
    return {};
  Name.consume_back(".nortn");
  auto [Rest, Last] = Name.rsplit('.');
  const auto *Dim = find(Dimensions, Last);
  const auto *Kind = find_if(
      Kinds, [&Rest = Rest](StringRef K) { return Rest.consume_front(K); });
  SmallVector<StringRef> Modifiers;
  Rest.split(Modifiers, '.');
  auto Has = [&](StringRef Name) { return is_contained(Modifiers, Name); };
  if (Dim == std::end(Dimensions) || Kind == std::end(Kinds) || Has("x"))
    return {};

  ImageOperands Found;
  Found.Kind = decltype(Found.Kind)(Kind - Kinds);
  Found.Dim = Dimension(Dim - Dimensions);
  Found.Operation = Rest.ltrim('.');
  Found.HasLevelZero = Has("lz");

  unsigned Next =
      (Found.Kind == Store || Found.Kind == Update) + Has("cmpswap");
  auto Take = [&](bool IsThere, unsigned Count = 1) -> std::optional<unsigned> {
    if (!IsThere)
      return {};
    return std::exchange(Next, Next + Count);
  };
  Found.Mask = Take(Found.Kind != Update);
  Found.Offset = Take(Has("o"));
  Found.Bias = Take(Has("b"));
  Found.Compare = Take(Has("c"));
  Found.Gradients = Take(Has("d") || Has("cd"), 2 * gradientCount(Found.Dim));
  Found.Coordinates = Next;
  Take(Found.Kind != ResourceInfo, coordinateCount(Found.Dim));
  Found.Level = Take(Has("l"));
  Found.Clamp = Take(Has("cl"));
  Found.Mip = Take(Has("mip") || Found.Kind == ResourceInfo);
  Found.Descriptor = Next;
  if (Next + 3 + 2 * Found.hasSampler() != Call.arg_size())
    return {};
  return Found;
}
