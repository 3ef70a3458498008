//===- Address.cpp - getelementptr ----------------------------------------===//
//
// Only as many low bits of a pointer change as its index type has, so a buffer
// pointer keeps its descriptor.
//
//===----------------------------------------------------------------------===//

#include "IR/Operations/OpenBits.h"
#include "IR/Operations/Operations.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::operations;

namespace {

class AddressComputation {
public:
  explicit AddressComputation(const GetElementPtrInst &GEP);

  const char *operator()(const LaneView &Lane,
                         ArrayRef<ArrayRef<Scalar>> Operands,
                         MutableArrayRef<Scalar> Result) const;

private:
  struct Step {
    /// Of an array's elements, or the offset of a field.
    APInt Bytes;
    bool IsField;
  };

  void compute(ArrayRef<const Scalar *> Operands, Scalar &Result) const;

  unsigned Width;
  GEPNoWrapFlags Flags;
  SmallVector<Step, 2> Steps;
};

} // namespace

AddressComputation::AddressComputation(const GetElementPtrInst &GEP)
    : Width(GEP.getDataLayout().getIndexSizeInBits(GEP.getAddressSpace())),
      Flags(GEP.getNoWrapFlags()) {
  const DataLayout &Layout = GEP.getDataLayout();
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    StructType *Struct = It.getStructTypeOrNull();
    uint64_t Bytes = Struct ? Layout.getStructLayout(Struct)->getElementOffset(
                                  cast<Constant>(It.getOperand())
                                      ->getUniqueInteger()
                                      .getZExtValue())
                            : It.getSequentialElementStride(Layout);
    Steps.push_back({APInt(Width, Bytes, false, true), Struct != nullptr});
  }
}

void AddressComputation::compute(ArrayRef<const Scalar *> Operands,
                                 Scalar &Result) const {
  APInt Pointer = Operands.front()->Bits;
  APInt Address = Pointer.trunc(Width), Total(Width, 0);
  bool WrapsSigned = false, WrapsUnsigned = false;
  for (auto [Next, Operand] : zip(Steps, Operands.drop_front())) {
    APInt Offset = Next.Bytes;
    bool Wraps = false;
    if (!Next.IsField) {
      APInt Index = Operand->Bits.sextOrTrunc(Width);
      WrapsSigned |= !Operand->Bits.isSignedIntN(Width);
      WrapsUnsigned |= !Operand->Bits.isIntN(Width);
      Offset = Index.umul_ov(Next.Bytes, Wraps);
      WrapsUnsigned |= Wraps;
      if (Wraps || Offset.isNegative()) {
        (void)Index.smul_ov(Next.Bytes, Wraps);
        WrapsSigned |= Wraps;
      }
    }
    Total = Total.sadd_ov(Offset, Wraps);
    WrapsSigned |= Wraps;
    // Adding a negative offset carries, unless it takes the address below 0.
    Address = Address.uadd_ov(Offset, Wraps);
    WrapsSigned |= Wraps != Offset.isNegative();
    WrapsUnsigned |= Wraps;
  }
  Pointer.insertBits(Address, 0);
  setExact(Result, std::move(Pointer));
  if ((WrapsSigned && Flags.hasNoUnsignedSignedWrap()) ||
      (WrapsUnsigned && Flags.hasNoUnsignedWrap()))
    makePoison(Result);
}

const char *
AddressComputation::operator()(const LaneView &Lane,
                               ArrayRef<ArrayRef<Scalar>> Operands,
                               MutableArrayRef<Scalar> Result) const {
  SmallVector<const Scalar *, 4> Parts;
  for (auto [Index, Pointer] : enumerate(Result)) {
    Parts.clear();
    bool IsExact = true;
    for (ArrayRef<Scalar> Operand : Operands) {
      Parts.push_back(&Operand[Operand.size() == 1 ? 0 : Index]);
      IsExact &= Parts.back()->isExact();
    }
    compute(Parts, Pointer);
    if (!IsExact && !Pointer.IsPoison)
      inherit(Pointer,
              Parts.front()->Open |
                  APInt::getLowBitsSet(Pointer.width(), Width),
              Parts, Lane);
  }
  return nullptr;
}

LaneOperation operations::prepareAddress(const Site &At) {
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&At.I))
    return AddressComputation(*GEP);
  return {};
}
