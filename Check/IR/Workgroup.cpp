//===- Workgroup.cpp - What the waves of one run share --------------------===//

#include "IR/Workgroup.h"
#include "IR/Shape.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

void Workgroup::hide(Scalar &Pointer, unsigned AddressSpace) {
  if (!Code.Objects.isChosen(Pointer.Bits, AddressSpace))
    return;
  if (Pointer.isExact())
    Hidden.insert(Pointer.Bits.getZExtValue());
  blur(Pointer, Doubt::Undef);
}

void Workgroup::reveal(Scalar &Pointer) const {
  if (!Pointer.isExact() && !Pointer.IsUnsure && !Pointer.IsPoison &&
      Pointer.Bits.isIntN(63) && Hidden.contains(Pointer.Bits.getZExtValue()))
    Pointer.Open.clearAllBits();
}

/// Sets what \p C, which starts at \p Start, has within \p Page.
static bool initializeWith(Workgroup &Group, const Constant &C, Place Start,
                           Place Page) {
  const WaveValue *Value = Group.Code.Values.valueOf(C);
  if (!Value)
    return false;
  for (const Field &F : Shape(*C.getType(), Group.Code.Layout).Fields) {
    if (!F.Count)
      continue;
    Scalar Whole = concatenate((*Value)[0].slice(F.FirstLeaf, F.Count));
    if (!Whole.isExact())
      continue;
    if (F.AddressSpace)
      Group.hide(Whole, *F.AddressSpace);
    APInt Bits = Whole.Bits.zext(8 * F.Bytes);
    for (unsigned I = 0; I != F.Bytes; ++I) {
      Place At = Start + F.Offset + I;
      if (At.page() != Page.page())
        continue;
      if (Whole.isExact())
        Group.Into.Final.initialize(
            At, uint8_t(Bits.extractBitsAsZExtValue(8, 8 * I)));
      else
        Group.Into.Final.store(At, extractBits(Whole, 8 * I, 8));
    }
  }
  return true;
}

/// Visits only the part of the initializer that \p Page holds.
static bool initializePage(Workgroup &Group, const Variable &V, Place Page) {
  const DataLayout &Layout = Group.Code.Layout;
  uint64_t Begin = Page.Address - V.At.Address, End = Begin + PageSize;
  SmallVector<std::pair<const Constant *, uint64_t>> Pending = {
      {V.Source->getInitializer(), 0}};
  while (!Pending.empty()) {
    auto [C, Offset] = Pending.pop_back_val();
    Type *Ty = C->getType();
    if (Offset >= End || Offset + Layout.getTypeAllocSize(Ty) <= Begin ||
        isa<UndefValue>(C))
      continue;
    if (auto *Struct = dyn_cast<StructType>(Ty)) {
      const StructLayout *Offsets = Layout.getStructLayout(Struct);
      for (unsigned I = 0; I != Struct->getNumElements(); ++I)
        Pending.emplace_back(C->getAggregateElement(I),
                             Offset + Offsets->getElementOffset(I));
    } else if (auto *Array = dyn_cast<ArrayType>(Ty)) {
      uint64_t Stride = Layout.getTypeAllocSize(Array->getElementType());
      for (uint64_t I = Stride && Offset < Begin ? (Begin - Offset) / Stride
                                                 : 0;
           Stride && I < Array->getNumElements() && Offset + I * Stride < End;
           ++I)
        Pending.emplace_back(C->getAggregateElement(I), Offset + I * Stride);
    } else if (!initializeWith(Group, *C, V.At + Offset, Page)) {
      return false;
    }
  }
  return true;
}

bool Workgroup::makeReady(Place At, unsigned Bytes) {
  const Variable *Around = nullptr;
  if (At.In == Space::Global && At.Address >= layout::IRVariables &&
      Code.Objects.isChosen(APInt(64, At.Address), 0))
    Around = Code.Objects.variableAt(At);
  bool StartsUndef =
      At.In == Space::Local &&
      (Code.Entry.hasKernelCallingConv() || Code.Objects.isLocalLayoutOpen());
  if (!Around && !StartsUndef)
    return true;

  for (uint64_t Key = At.page(); Key <= (At + (Bytes - 1)).page(); ++Key) {
    if (!ReadyPages.insert(Key).second)
      continue;
    Into.Final.forget(Place::ofPage(Key), PageSize);
    if (Around && Around->Source->hasInitializer() &&
        !initializePage(*this, *Around, Place::ofPage(Key)))
      return false;
  }
  return true;
}
