//===- Calls.cpp - Gives the operands of an intrinsic their types ---------===//
//
// MIR does not say which registers hold floats. LLVM's table of signatures
// does, wherever that matters.
//
//===----------------------------------------------------------------------===//

#include "MIR/Lifter.h"
#include "Versions.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace quadrille::check;

/// The outermost descriptor of each result, and then of each parameter.
static SmallVector<Descriptor> describe(Intrinsic::ID ID, unsigned &Results) {
  SmallVector<Descriptor> Table, Outermost;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  const Descriptor &First = Table.front();
  bool IsStruct = First.Kind == Descriptor::Struct;
  Results = IsStruct ? countMembers(First) : First.Kind != Descriptor::Void;
  bool IsElement = false;
  for (const Descriptor &Next : drop_begin(Table, IsStruct || !Results)) {
    if (!IsElement)
      Outermost.push_back(Next);
    IsElement = Next.Kind == Descriptor::Vector || Next.Kind == SameVectorWidth;
  }
  return Outermost;
}

/// The type of what a buffer or image access moves. Its memory operand may say
/// that this is less than the register \p Ty holds.
static Type *dataType(Lifter &L, Intrinsic::ID ID, Type *Ty) {
  if (!L.instr().hasOneMemOperand())
    return Ty;
  LLT Memory = L.instr().memoperands().front()->getMemoryType();
  StringRef Name = Intrinsic::getBaseName(ID);
  if (!Memory.isValid() || Ty->isPtrOrPtrVectorTy())
    return Ty;
  Type *Stated = L.plainType(Memory);
  bool SameElements =
      Stated->getScalarSizeInBits() == Ty->getScalarSizeInBits();
  if (Name.contains(".image.") && !SameElements && Memory.isVector())
    L.refuse("texels that do not fill their registers in ");
  if (!Name.contains("buffer.") || L.widthOf(Stated) >= L.widthOf(Ty))
    return Ty;
  if (Ty->isVectorTy() && Stated->isVectorTy() && SameElements)
    return FixedVectorType::get(Ty->getScalarType(), Memory.getNumElements());
  if (Ty->isIntegerTy() && Stated->isIntegerTy())
    return Stated;
  L.refuse("this type in memory for ");
  return Ty;
}

/// Drops the padding of data, or adds it.
static Value *refit(Lifter &L, Value *Data, Type *Ty) {
  const auto *From = dyn_cast<FixedVectorType>(Data->getType());
  const auto *To = dyn_cast<FixedVectorType>(Ty);
  if (L.widthOf(Data->getType()) == L.widthOf(Ty))
    return L.convert(Data, Ty);
  if (!From || !To)
    return L.resize(Data, Ty);
  SmallVector<int> Mask;
  for (unsigned I : seq(To->getNumElements()))
    Mask.push_back(std::min(I, From->getNumElements()));
  return L.convert(
      L.B.CreateShuffleVector(Data, UndefValue::get(Data->getType()), Mask),
      Ty);
}

void quadrille::check::liftAsCall(Lifter &L, Intrinsic::ID ID,
                                  bool PrefersReals) {
  const MachineInstr &MI = L.instr();
  unsigned Defs = MI.getNumExplicitDefs(), Results = 0;
  SmallVector<Descriptor> Described = describe(ID, Results);
  // An access with a status has a struct for its one result of any type.
  bool HasStatus = Results == 1 && Defs == 2 && Intrinsic::isOverloaded(ID);
  SmallVector<unsigned> Indices;
  for (const MachineOperand &MO : MI.explicit_operands())
    if (!MO.isIntrinsicID() && !(HasStatus && MO.getOperandNo() == 1))
      Indices.push_back(MO.getOperandNo());
  if (Defs != Results + HasStatus || Indices.size() != Described.size() ||
      any_of(Described, [](const Descriptor &D) {
        return is_contained({Descriptor::VarArg, Descriptor::Token,
                             Descriptor::Metadata,
                             Descriptor::VecOfAnyPtrsToElt},
                            D.Kind);
      })) {
    L.refuse("these operands for " + Intrinsic::getBaseName(ID) + " in ");
    return;
  }

  SmallVector<Type *> Overloads;
  bool IsPadded = false;
  for (auto [Index, D] : zip_equal(Indices, Described)) {
    if (overloadOf(D) == Overload::None)
      continue;
    Type *Ty = L.plainType(Index);
    if (Index == Indices.front()) {
      Type *Data = dataType(L, ID, Ty);
      IsPadded = std::exchange(Ty, Data) != Data;
    }
    if (PrefersReals || overloadOf(D) == Overload::Float)
      Ty = L.realsLike(Ty);
    if (HasStatus && Index == 0)
      Ty = StructType::get(Ty, L.plainType(1));
    Overloads.push_back(Ty);
  }

  FunctionType *Signature = Intrinsic::getType(L.B.getContext(), ID, Overloads);
  SmallVector<Value *> Arguments;
  for (auto [Index, Ty] :
       zip(drop_begin(Indices, Results), Signature->params()))
    Arguments.push_back(IsPadded && Index == Indices.front()
                            ? refit(L, L.plain(Index), Ty)
                            : L.as(Ty, Index));
  Value *Call = L.B.CreateIntrinsic(ID, Overloads, Arguments);
  for (unsigned Index : seq(Defs)) {
    Value *Result = Defs == 1 ? Call : L.B.CreateExtractValue(Call, Index);
    if (IsPadded && Index == 0)
      Result = refit(L, Result, L.plainType(0));
    else if (Result->getType()->isIntegerTy(1))
      Result = L.B.CreateZExt(Result, L.integerType(Index));
    L.define(Index, Result);
  }
}
