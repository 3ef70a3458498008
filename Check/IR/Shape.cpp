//===- Shape.cpp - Where the leaves of a value lie in memory --------------===//

#include "IR/Shape.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

bool ir::fitsInRegister(Type &Ty, const DataLayout &Layout) {
  constexpr uint64_t MostBytes = 1 << 14;
  return !Ty.isScalableTy() &&
         (!Ty.isSized() || Layout.getTypeStoreSize(&Ty) <= MostBytes);
}

unsigned ir::widthOfLeaf(Type &Ty, const DataLayout &Layout) {
  return Ty.isSized() ? Layout.getTypeSizeInBits(&Ty).getFixedValue() : 1;
}

Shape::Shape(Type &Ty, const DataLayout &Layout)
    : Bytes(Layout.getTypeStoreSize(&Ty)) {
  unsigned Leaf = 0, End = 0;
  auto PadTo = [&](unsigned Offset) {
    if (Offset > End)
      Fields.push_back({End, Offset - End, Leaf, 0, 0, {}});
  };
  auto Add = [&](Type *Element, unsigned Offset, unsigned Count) {
    PadTo(Offset);
    unsigned Width = widthOfLeaf(*Element, Layout);
    Fields.push_back({Offset, divideCeil(Count * Width, 8u), Leaf, Count, Width,
                      std::nullopt});
    if (Element->isPointerTy())
      Fields.back().AddressSpace = Element->getPointerAddressSpace();
    Leaf += Count;
    End = Offset + Fields.back().Bytes;
  };

  SmallVector<std::pair<Type *, unsigned>> Pending = {{&Ty, 0}};
  while (!Pending.empty()) {
    auto [Next, Offset] = Pending.pop_back_val();
    if (auto *Struct = dyn_cast<StructType>(Next)) {
      const StructLayout *Offsets = Layout.getStructLayout(Struct);
      for (unsigned I = Struct->getNumElements(); I--;)
        Pending.emplace_back(Struct->getElementType(I),
                             Offset + Offsets->getElementOffset(I));
    } else if (auto *Array = dyn_cast<ArrayType>(Next)) {
      unsigned Stride = Layout.getTypeAllocSize(Array->getElementType());
      for (unsigned I = Array->getNumElements(); I--;)
        Pending.emplace_back(Array->getElementType(), Offset + I * Stride);
    } else if (auto *Vector = dyn_cast<FixedVectorType>(Next)) {
      Type *Element = Vector->getElementType();
      unsigned Width = widthOfLeaf(*Element, Layout);
      if (Width % 8)
        Add(Element, Offset, Vector->getNumElements());
      else
        for (unsigned I = 0; I != Vector->getNumElements(); ++I)
          Add(Element, Offset + I * Width / 8, 1);
    } else {
      Add(Next, Offset, 1);
    }
  }
  PadTo(Bytes);
}
