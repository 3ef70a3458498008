//===- OddElements.cpp - Vectors like <2 x i24> ---------------------------===//
//
// STOCK-FAULT(odd-element-access): The target splits such a vector and pads it
// again without end. In memory its elements are packed, with no bit between.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace quadrille;

/// Bits [\p Start, \p Start + size of \p Ty) of \p Parts laid end to end.
static Register buildField(LLT Ty, unsigned Start, ArrayRef<Register> Parts,
                           MachineIRBuilder &B) {
  unsigned Width = Ty.getSizeInBits(),
           PartWidth = B.getMRI()->getType(Parts.front()).getSizeInBits();
  LLT WorkTy = LLT::scalar(PowerOf2Ceil(std::max(Width, PartWidth)));
  Register Field;
  for (unsigned I = Start / PartWidth;
       I != Parts.size() && I * PartWidth < Start + Width; ++I) {
    unsigned At = I * PartWidth;
    auto Bits = B.buildZExtOrTrunc(WorkTy, Parts[I]);
    if (At < Start)
      Bits = B.buildLShr(WorkTy, Bits, B.buildConstant(S32, Start - At));
    if (At > Start)
      Bits = B.buildShl(WorkTy, Bits, B.buildConstant(S32, At - Start));
    Field = (Field ? B.buildOr(WorkTy, Field, Bits) : Bits).getReg(0);
  }
  return B.buildAnyExtOrTrunc(Ty, Field).getReg(0);
}

bool quadrille::accessOddElements(MachineInstr &MI, LegalizerHelper &Helper) {
  auto &Access = cast<GLoadStore>(MI);
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Value = Access.getReg(0);
  LLT Ty = B.getMRI()->getType(Value);
  if (Access.isAtomic() || Access.getMMO().getMemoryType() != Ty)
    return false;
  unsigned Bytes = Ty.getSizeInBytes();

  Registers Elements, Dwords;
  if (isa<GStore>(MI))
    Elements = buildElements(Value, B);
  for (unsigned Offset = 0; Offset < Bytes; Offset += 4) {
    Register Address = buildOffset(Access.getPointerReg(), Offset, B);
    MachineMemOperand &Part = *B.getMF().getMachineMemOperand(
        &Access.getMMO(), Offset,
        LLT::scalar(8 * std::min(4U, Bytes - Offset)));
    if (isa<GStore>(MI))
      B.buildStore(buildField(S32, 8 * Offset, Elements, B), Address, Part);
    else
      Dwords.push_back(B.buildLoad(S32, Address, Part).getReg(0));
  }
  if (!isa<GStore>(MI)) {
    for (unsigned I : seq<unsigned>(Ty.getNumElements()))
      Elements.push_back(buildField(Ty.getElementType(),
                                    I * Ty.getScalarSizeInBits(), Dwords, B));
    B.buildBuildVector(Value, Elements);
  }
  MI.eraseFromParent();
  return true;
}

// STOCK-FAULT(uneven-bitcast): The legalizer takes the elements on one side for
// a whole number of those on the other, and loses the bits that are left over.
bool quadrille::recastUnevenElements(MachineInstr &MI,
                                     LegalizerHelper &Helper) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [To, ToTy, From, FromTy] = MI.getFirst2RegLLTs();
  Registers Parts = buildElements(From, B), Elements;
  for (unsigned I : seq<unsigned>(ToTy.getNumElements()))
    Elements.push_back(buildField(ToTy.getElementType(),
                                  I * ToTy.getScalarSizeInBits(), Parts, B));
  B.buildBuildVector(To, Elements);
  MI.eraseFromParent();
  return true;
}
