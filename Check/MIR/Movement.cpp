//===- Movement.cpp - The generic opcodes that move bits about ------------===//

#include "MIR/Lifter.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille::check;

using Elements = SmallVector<Value *, 8>;

static Value *same(Lifter &L) { return L.operand(1); }

/// A scalar counts as its only element.
static Elements elementsOf(Lifter &L, unsigned Index) {
  Value *Whole = L.integer(Index);
  const auto *Ty = dyn_cast<FixedVectorType>(Whole->getType());
  if (!Ty)
    return {Whole};
  Elements Parts;
  for (unsigned I : seq(Ty->getNumElements()))
    Parts.push_back(L.B.CreateExtractElement(Whole, I));
  return Parts;
}

static Value *gather(Lifter &L, ArrayRef<Value *> Parts) {
  if (Parts.size() == 1)
    return Parts.front();
  Value *Whole = PoisonValue::get(
      FixedVectorType::get(Parts.front()->getType(), Parts.size()));
  for (auto [I, Part] : enumerate(Parts))
    Whole = L.B.CreateInsertElement(Whole, Part, I);
  return Whole;
}

static Value *mergeParts(Lifter &L) {
  Elements Parts;
  for (unsigned Index : seq(1U, L.instr().getNumExplicitOperands()))
    append_range(Parts, elementsOf(L, Index));
  Value *Whole = gather(L, Parts);
  return L.instr().getOpcode() == G_BUILD_VECTOR_TRUNC
             ? L.B.CreateTrunc(Whole, L.integerType(0))
             : Whole;
}

static Value *unmerge(Lifter &L) {
  unsigned Count = L.instr().getNumExplicitDefs();
  Type *Ty = L.integerType(0);
  unsigned Length = L.widthOf(Ty) / Ty->getScalarSizeInBits();
  Value *Whole =
      L.as(FixedVectorType::get(Ty->getScalarType(), Count * Length), Count);
  for (unsigned I : seq(Count))
    L.define(I, Ty->isVectorTy()
                    ? L.B.CreateShuffleVector(
                          Whole, createSequentialMask(I * Length, Length, 0))
                    : L.B.CreateExtractElement(Whole, I));
  return nullptr;
}

static Value *shuffleVector(Lifter &L) {
  Elements Sources = elementsOf(L, 1), Picked;
  append_range(Sources, elementsOf(L, 2));
  for (int I : L.instr().getOperand(3).getShuffleMask())
    Picked.push_back(I < 0 ? PoisonValue::get(Sources[0]->getType())
                           : Sources[I]);
  return gather(L, Picked);
}

static Value *extractSubvector(Lifter &L) {
  unsigned Length = cast<FixedVectorType>(L.plainType(0))->getNumElements();
  return L.B.CreateShuffleVector(
      L.integer(1), createSequentialMask(L.immediate(2), Length, 0));
}

static Value *insertSubvector(Lifter &L) {
  Elements Parts = elementsOf(L, 1);
  copy(elementsOf(L, 2), Parts.begin() + L.immediate(3));
  return gather(L, Parts);
}

/// All of an operand as one integer.
static Value *bitsOf(Lifter &L, unsigned Index) {
  return L.as(L.B.getIntNTy(L.widthOf(L.plainType(Index))), Index);
}

static Value *extractBits(Lifter &L) {
  return L.B.CreateTrunc(L.B.CreateLShr(bitsOf(L, 1), L.immediate(2)),
                         L.B.getIntNTy(L.widthOf(L.plainType(0))));
}

static Value *insertBits(Lifter &L) {
  Value *Whole = bitsOf(L, 1), *Part = bitsOf(L, 2);
  unsigned First = L.immediate(3);
  APInt Field = APInt::getBitsSet(L.widthOf(Whole->getType()), First,
                                  First + L.widthOf(Part->getType()));
  Value *Moved = L.B.CreateShl(L.B.CreateZExt(Part, Whole->getType()), First);
  return L.B.CreateOr(L.B.CreateAnd(Whole, ~Field), Moved);
}

static const MachineMemOperand &accessOf(const Lifter &L) {
  return cast<GMemOperation>(L.instr()).getMMO();
}

/// The type in memory of operand \p Index, which may be narrower.
static Type *memoryType(Lifter &L, unsigned Index) {
  Type *Ty = L.plainType(Index),
       *Stated = L.plainType(accessOf(L).getMemoryType());
  if (L.widthOf(Ty) == L.widthOf(Stated))
    return Ty;
  if (Ty->isIntOrIntVectorTy() &&
      Ty->getWithNewBitWidth(Stated->getScalarSizeInBits()) == Stated)
    return Stated;
  L.refuse("this type in memory for ");
  return Ty;
}

// With one wave, the order and the scope of an atomic access change nothing.
static Value *load(Lifter &L) {
  Type *Ty = L.plainType(0);
  Value *Loaded =
      L.B.CreateAlignedLoad(memoryType(L, 0), L.plain(1),
                            accessOf(L).getAlign(), accessOf(L).isVolatile());
  if (Loaded->getType() == Ty)
    return Loaded;
  if (isa<GLoad>(L.instr()))
    return L.resize(Loaded, Ty);
  return L.B.CreateIntCast(Loaded, Ty, isa<GSExtLoad>(L.instr()));
}

static Value *store(Lifter &L) {
  L.B.CreateAlignedStore(L.B.CreateTrunc(L.plain(0), memoryType(L, 0)),
                         L.plain(1), accessOf(L).getAlign(),
                         accessOf(L).isVolatile());
  return nullptr;
}

template <AtomicRMWInst::BinOp Operation> static Value *update(Lifter &L) {
  if (!L.instr().hasOneMemOperand())
    return L.refuse("an undescribed access by ");
  Value *Data =
      AtomicRMWInst::isFPOperation(Operation) ? L.real(2) : L.plain(2);
  return L.B.CreateAtomicRMW(Operation, L.plain(1), Data,
                             accessOf(L).getAlign(), AtomicOrdering::Monotonic);
}

static Value *callIntrinsic(Lifter &L) {
  liftAsCall(L, cast<GIntrinsic>(L.instr()).getIntrinsicID());
  return nullptr;
}

static Value *undefined(Lifter &L) { return UndefValue::get(L.integerType(0)); }

static constexpr std::pair<unsigned, Lifting> Rows[] = {
    {IMPLICIT_DEF, undefined},
    {G_IMPLICIT_DEF, undefined},
    {G_CONSTANT, same},
    {G_FCONSTANT, same},
    {G_BITCAST, same},
    {G_ASSERT_ALIGN, same},
    {G_CONSTANT_FOLD_BARRIER, same},
    {G_FREEZE, [](Lifter &L) { return L.B.CreateFreeze(L.plain(1)); }},

    {G_MERGE_VALUES, mergeParts},
    {G_BUILD_VECTOR, mergeParts},
    {G_BUILD_VECTOR_TRUNC, mergeParts},
    {G_CONCAT_VECTORS, mergeParts},
    {G_UNMERGE_VALUES, unmerge},
    {G_SHUFFLE_VECTOR, shuffleVector},
    {G_EXTRACT, extractBits},
    {G_INSERT, insertBits},
    {G_EXTRACT_SUBVECTOR, extractSubvector},
    {G_INSERT_SUBVECTOR, insertSubvector},
    {G_EXTRACT_VECTOR_ELT,
     [](Lifter &L) {
       return L.B.CreateExtractElement(L.integer(1), L.integer(2));
     }},
    {G_INSERT_VECTOR_ELT,
     [](Lifter &L) {
       return L.B.CreateInsertElement(L.integer(1), L.integer(2), L.integer(3));
     }},

    {G_LOAD, load},
    {G_SEXTLOAD, load},
    {G_ZEXTLOAD, load},
    {G_STORE, store},
    {G_ATOMICRMW_XCHG, update<AtomicRMWInst::Xchg>},
    {G_ATOMICRMW_ADD, update<AtomicRMWInst::Add>},
    {G_ATOMICRMW_SUB, update<AtomicRMWInst::Sub>},
    {G_ATOMICRMW_AND, update<AtomicRMWInst::And>},
    {G_ATOMICRMW_OR, update<AtomicRMWInst::Or>},
    {G_ATOMICRMW_XOR, update<AtomicRMWInst::Xor>},
    {G_ATOMICRMW_MIN, update<AtomicRMWInst::Min>},
    {G_ATOMICRMW_MAX, update<AtomicRMWInst::Max>},
    {G_ATOMICRMW_UMIN, update<AtomicRMWInst::UMin>},
    {G_ATOMICRMW_UMAX, update<AtomicRMWInst::UMax>},
    {G_ATOMICRMW_FADD, update<AtomicRMWInst::FAdd>},
    {G_ATOMICRMW_FMIN, update<AtomicRMWInst::FMin>},
    {G_ATOMICRMW_FMAX, update<AtomicRMWInst::FMax>},

    {G_INTRINSIC, callIntrinsic},
    {G_INTRINSIC_W_SIDE_EFFECTS, callIntrinsic},
    {G_INTRINSIC_CONVERGENT, callIntrinsic},
    {G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS, callIntrinsic},
};

Lifting quadrille::check::findMovement(const Lifter &L) {
  return findRow(Rows, L.instr().getOpcode());
}
