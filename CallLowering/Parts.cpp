//===- Parts.cpp - How a 16-bit value is cut into registers ---------------===//

#include "Parts.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Vectors.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace quadrille;

using Encoding = PartLayout::Encoding;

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
  if (Has16BitInstructions || AlwaysPacksHalves) {
    bool IsFloat =
        Element.isHalfTy() || (Element.isBFloatTy() && Has16BitInstructions &&
                               (!Vector || ReturnsBFloatVectorsAsFloats));
    return PartLayout{Count == 1 ? Encoding::LowHalf : Encoding::Pairs,
                      (Count + 1) / 2, IsFloat};
  }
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

/// These two are for the encodings with one element in each part.
static MachineInstrBuilder widenElement(Register Element, Encoding Form,
                                        unsigned Extension,
                                        MachineIRBuilder &B) {
  if (Form == Encoding::Converted)
    return B.buildFPExt(S32, Element);
  if (Form == Encoding::LowHalf)
    return B.buildInstr(Extension, {S32}, {Element});
  auto Wide = B.buildAnyExt(S32, Element);
  return B.buildShl(S32, Wide, B.buildConstant(S32, 16));
}

static MachineInstrBuilder narrowPart(Register Part, Encoding Form,
                                      MachineIRBuilder &B) {
  if (Form == Encoding::Converted)
    return B.buildFPTrunc(S16, Part);
  if (Form == Encoding::HighHalf)
    Part = B.buildLShr(S32, Part, B.buildConstant(S32, 16)).getReg(0);
  return B.buildTrunc(S16, Part);
}

SmallVector<Register, 4> quadrille::buildSplit(Register Value,
                                               PartLayout Layout,
                                               unsigned Extension,
                                               MachineIRBuilder &B) {
  Registers Elements = buildElements(Value, B);
  if (Layout.Form == Encoding::Pairs)
    return to_vector<4>(buildDwords(Elements, B));

  SmallVector<Register, 4> Parts;
  for (Register Element : Elements)
    Parts.push_back(widenElement(Element, Layout.Form, Extension, B).getReg(0));
  return Parts;
}

void quadrille::buildJoin(Register Value, ArrayRef<Register> Parts,
                          PartLayout Layout, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Value);
  Registers Elements;
  if (Layout.Form == Encoding::Pairs)
    Elements = buildHalves(Parts, B, Ty.getScalarType());
  else
    for (Register Part : Parts)
      Elements.push_back(narrowPart(Part, Layout.Form, B).getReg(0));

  // The last pair may end in padding.
  unsigned Count = Ty.isVector() ? Ty.getNumElements() : 1;
  invariant(Count <= Elements.size(), "the parts hold all of a value");
  Elements.truncate(Count);
  buildFromParts(Value, Elements, B);
}
