//===- ImageIntrinsic.cpp - The operands of image intrinsics --------------===//
//
// A name reads llvm.amdgcn.image.<operation>[.<modifier>...].<dim>[.nortn].
//
//===----------------------------------------------------------------------===//

#include "quadrille/Target/ImageIntrinsic.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include <numeric>
#include <vector>

using namespace llvm;
using namespace quadrille;

static constexpr StringLiteral Prefix = "llvm.amdgcn.image.";

namespace {

struct DimensionRow {
  StringLiteral Name;
  uint8_t Coordinates, Gradients;
};

struct ModifierRow {
  ImageArg Arg;
  StringLiteral Word;
  /// What stands for the word when the argument is zero, if it can go.
  std::optional<StringLiteral> WordForZero;
};

} // namespace

static constexpr DimensionRow Dimensions[] = {
    {"1d", 1, 2},     {"2d", 2, 4},         {"3d", 3, 6},
    {"cube", 3, 4},   {"1darray", 2, 2},    {"2darray", 3, 4},
    {"2dmsaa", 3, 0}, {"2darraymsaa", 4, 0}};

static constexpr ModifierRow Modifiers[] = {
    {ImageArg::Offset, "o", StringLiteral("")},
    {ImageArg::Bias, "b", StringLiteral("")},
    {ImageArg::Compare, "c", std::nullopt},
    {ImageArg::Lod, "l", StringLiteral("lz")},
    {ImageArg::Clamp, "cl", std::nullopt},
    {ImageArg::Mip, "mip", StringLiteral("")}};

std::optional<ImageIntrinsic> ImageIntrinsic::parse(Intrinsic::ID ID) {
  StringRef Name = Intrinsic::getBaseName(ID);
  if (!Name.consume_front(Prefix))
    return std::nullopt;

  ImageIntrinsic Form{};
  Form.ID = ID;
  Form.IsPrefetch = Name.consume_back(".nortn");
  std::tie(Form.Mnemonic, Form.Dimension) = Name.rsplit('.');
  const auto *Dim = find_if(Dimensions, [&](const DimensionRow &Row) {
    return Row.Name == Form.Dimension;
  });
  if (Dim == std::end(Dimensions))
    return std::nullopt;

  SmallVector<StringRef> Words(split(Form.Mnemonic, '.'));
  Form.Kind = StringSwitch<Operation>(Words.front())
                  .Case("sample", Operation::Sample)
                  .Case("gather4", Operation::Gather4)
                  .Case("getlod", Operation::GetLod)
                  .Case("getresinfo", Operation::GetResInfo)
                  .Case("load", Operation::Load)
                  .Case("msaa", Operation::MSAALoad)
                  .Case("store", Operation::Store)
                  .Default(Operation::Atomic);

  auto Count = [&](ImageArg Arg) -> uint8_t & {
    return Form.Starts[unsigned(Arg) + 1];
  };
  for (const ModifierRow &Row : Modifiers)
    Count(Row.Arg) = is_contained(Words, Row.Word);
  if (Form.Kind == Operation::Store || Form.Kind == Operation::Atomic)
    Count(ImageArg::Data) = is_contained(Words, "cmpswap") ? 2 : 1;
  Count(ImageArg::DMask) = Form.Kind != Operation::Atomic;
  if (is_contained(Words, "d") || is_contained(Words, "cd"))
    Count(ImageArg::Gradients) = Dim->Gradients;
  if (Form.Kind == Operation::GetResInfo)
    Count(ImageArg::Mip) = 1;
  else
    Count(ImageArg::Coordinates) = Dim->Coordinates;
  Count(ImageArg::Sampler) = Count(ImageArg::Unorm) = is_contained(
      {Operation::Sample, Operation::Gather4, Operation::GetLod}, Form.Kind);
  Count(ImageArg::Resource) = Count(ImageArg::TexFailControl) =
      Count(ImageArg::CachePolicy) = 1;
  std::partial_sum(Form.Starts.begin(), Form.Starts.end(), Form.Starts.begin());
  return Form;
}

/// A target's intrinsics are numbered in the order of their names.
static std::pair<Intrinsic::ID, Intrinsic::ID> getFirstAndLastID() {
  static const auto IDs = [] {
    Intrinsic::ID First = Intrinsic::amdgcn_image_load_1d, Last = First;
    while (Intrinsic::getBaseName(First - 1).starts_with(Prefix))
      --First;
    while (Intrinsic::getBaseName(Last + 1).starts_with(Prefix))
      ++Last;
    return std::pair(First, Last);
  }();
  return IDs;
}

ArrayRef<ImageIntrinsic> ImageIntrinsic::all() {
  static const std::vector<ImageIntrinsic> Forms = [] {
    std::vector<ImageIntrinsic> Found;
    auto [First, Last] = getFirstAndLastID();
    for (Intrinsic::ID ID : seq_inclusive(First, Last))
      if (std::optional<ImageIntrinsic> Form = parse(ID))
        Found.push_back(*Form);
    return Found;
  }();
  return Forms;
}

const ImageIntrinsic *ImageIntrinsic::get(Intrinsic::ID ID) {
  // Most calls are of something else, and most kernels need no table.
  if (auto [First, Last] = getFirstAndLastID(); ID < First || ID > Last)
    return nullptr;
  ArrayRef<ImageIntrinsic> Forms = all();
  const auto *Found = partition_point(
      Forms, [&](const ImageIntrinsic &Form) { return Form.ID < ID; });
  return Found != Forms.end() && Found->ID == ID ? Found : nullptr;
}

bool ImageIntrinsic::hasImplicitDerivative() const {
  return has(ImageArg::Sampler) && !has(ImageArg::Lod) &&
         !has(ImageArg::Gradients) && !Mnemonic.contains(".lz");
}

bool ImageIntrinsic::returnsMaskedChannels() const {
  return !IsPrefetch && is_contained({Operation::Sample, Operation::GetLod,
                                      Operation::GetResInfo, Operation::Load},
                                     Kind);
}

const ImageIntrinsic *ImageIntrinsic::without(ImageArg Arg) const {
  const auto *Modifier = find_if(
      Modifiers, [&](const ModifierRow &Row) { return Row.Arg == Arg; });
  if (Modifier == std::end(Modifiers) || !Modifier->WordForZero)
    return nullptr;

  SmallVector<StringRef> Words(split(Intrinsic::getBaseName(ID), '.'));
  auto *Word = find(Words, Modifier->Word);
  if (Word == Words.end())
    return nullptr;
  *Word = *Modifier->WordForZero;
  erase(Words, "");
  return get(Intrinsic::lookupIntrinsicID(join(Words, ".")));
}

std::optional<ImageInstr> ImageInstr::match(MachineInstr &MI) {
  if (!MI.isPreISelOpcode())
    return std::nullopt;
  unsigned NumDefs = MI.getNumExplicitDefs();
  if (NumDefs == MI.getNumOperands() || !MI.getOperand(NumDefs).isIntrinsicID())
    return std::nullopt;
  const ImageIntrinsic *Form =
      ImageIntrinsic::get(MI.getOperand(NumDefs).getIntrinsicID());
  if (!Form)
    return std::nullopt;
  return ImageInstr(MI, *Form);
}

MutableArrayRef<MachineOperand> ImageInstr::operands(ImageArg Arg) const {
  unsigned FirstArgument = MI->getNumExplicitDefs() + 1;
  return {MI->operands_begin() + FirstArgument + Form->index(Arg),
          Form->count(Arg)};
}

void ImageInstr::drop(ImageArg Arg) {
  MI->removeOperand(operand(Arg).getOperandNo());
  Form = Form->without(Arg);
  invariant(Form, "an image intrinsic has a form without the dropped argument");
  MI->getOperand(MI->getNumExplicitDefs()).setIntrinsicID(Form->ID);
}
