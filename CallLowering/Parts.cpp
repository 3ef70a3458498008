//===- Parts.cpp - How a 16-bit value is cut into registers ---------------===//

#include "Parts.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace quadrille;

using Encoding = PartLayout::Encoding;

static constexpr LLT S16 = LLT::scalar(16);
static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT V2S16 = LLT::fixed_vector(2, 16);

static bool has16BitElements(const Type &Ty) {
  return !Ty.isScalableTy() && (Ty.getScalarType()->isIntegerTy(16) ||
                                Ty.getScalarType()->is16bitFPTy());
}

std::optional<PartLayout> quadrille::getPartLayout(const Type &Ty,
                                                   CallingConv::ID Convention,
                                                   bool Has16BitInstructions) {
  if (!has16BitElements(Ty) || Convention == CallingConv::AMDGPU_KERNEL ||
      Convention == CallingConv::SPIR_KERNEL)
    return std::nullopt;

  const Type &Element = *Ty.getScalarType();
  const auto *Vector = dyn_cast<FixedVectorType>(&Ty);
  unsigned Count = Vector ? Vector->getNumElements() : 1;
  if (Has16BitInstructions)
    return PartLayout{Count == 1 ? Encoding::LowHalf : Encoding::Pairs,
                      (Count + 1) / 2, Element.isHalfTy() || Ty.isBFloatTy()};
  return PartLayout{Element.isHalfTy()     ? Encoding::Converted
                    : Element.isBFloatTy() ? Encoding::HighHalf
                                           : Encoding::LowHalf,
                    Count, Element.isFloatingPointTy()};
}

SmallVector<Type *, 4> quadrille::getLeafTypes(Type &Ty, const DataLayout &DL) {
  SmallVector<Type *, 4> Leaves;
  ComputeValueTypes(DL, &Ty, Leaves);
  return Leaves;
}

bool quadrille::has16BitLeaf(Type &Ty, const DataLayout &DL) {
  if (!Ty.isAggregateType())
    return has16BitElements(Ty);
  return any_of(getLeafTypes(Ty, DL),
                [](Type *Leaf) { return has16BitElements(*Leaf); });
}

SmallVector<Register, 4> quadrille::buildSplit(Register Value,
                                               PartLayout Layout,
                                               unsigned Extension,
                                               MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Value);
  SmallVector<Register, 8> Elements;
  if (Ty.isVector())
    extractParts(Value, S16, Ty.getNumElements(), Elements, B, *B.getMRI());
  else
    Elements.push_back(Value);
  if (Layout.Form == Encoding::Pairs && Elements.size() % 2)
    Elements.push_back(B.buildUndef(S16).getReg(0));

  auto BuildPart = [&](unsigned I) {
    switch (Layout.Form) {
    case Encoding::Pairs:
      return B.buildBitcast(
          S32, B.buildBuildVector(V2S16, ArrayRef(Elements).slice(2 * I, 2)));
    case Encoding::LowHalf:
      return B.buildInstr(Extension, {S32}, {Elements[I]});
    case Encoding::HighHalf: {
      auto Wide = B.buildAnyExt(S32, Elements[I]);
      return B.buildShl(S32, Wide, B.buildConstant(S32, 16));
    }
    case Encoding::Converted:
      return B.buildFPExt(S32, Elements[I]);
    }
    llvm_unreachable("covered switch");
  };
  SmallVector<Register, 4> Parts;
  for (unsigned I : seq(Layout.NumParts))
    Parts.push_back(BuildPart(I).getReg(0));
  return Parts;
}

void quadrille::buildJoin(Register Value, ArrayRef<Register> Parts,
                          PartLayout Layout, MachineIRBuilder &B) {
  SmallVector<Register, 8> Elements;
  for (Register Part : Parts)
    switch (Layout.Form) {
    case Encoding::Pairs: {
      auto Halves = B.buildUnmerge(S16, B.buildBitcast(V2S16, Part));
      Elements.append({Halves.getReg(0), Halves.getReg(1)});
      break;
    }
    case Encoding::HighHalf:
      Part = B.buildLShr(S32, Part, B.buildConstant(S32, 16)).getReg(0);
      [[fallthrough]];
    case Encoding::LowHalf:
      Elements.push_back(B.buildTrunc(S16, Part).getReg(0));
      break;
    case Encoding::Converted:
      Elements.push_back(B.buildFPTrunc(S16, Part).getReg(0));
      break;
    }

  if (LLT Ty = B.getMRI()->getType(Value); Ty.isVector())
    B.buildBuildVector(Value,
                       ArrayRef(Elements).take_front(Ty.getNumElements()));
  else
    B.buildCopy(Value, Elements.front());
}
