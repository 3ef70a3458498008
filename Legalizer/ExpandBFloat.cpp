//===- ExpandBFloat.cpp - Compute on bfloat values as floats --------------===//
//
// MIR has one 16-bit type for half and bfloat, so the IRTranslator refuses
// arithmetic on bfloat. This IR pass leaves bfloat values only where they are
// moved around. A bfloat is the upper half of a float with the same value.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;

static constexpr unsigned DroppedBits = 16;
static constexpr uint64_t SignBit = 0x8000;

static bool isBFloat(const Value *V) {
  return V->getType()->getScalarType()->isBFloatTy();
}

namespace {

class Expander : IRBuilder<> {
public:
  explicit Expander(Instruction &I) : IRBuilder(&I) {}

  /// The replacement of \p I, or null if it stays.
  Value *expand(Instruction &I);

private:
  static Type *like(const Value *V, Type *Element) {
    return V->getType()->getWithNewType(Element);
  }
  Value *bitsOf(Value *V) {
    return CreateBitCast(
        V, like(V, getIntNTy(V->getType()->getScalarSizeInBits())));
  }
  Value *widen(Value *V);
  Value *narrow(Value *Float);
  Value *roundToOddFloat(Value *Double);
  Value *integerToDouble(CastInst &Cast);
  Value *expandCast(CastInst &Cast);
  Value *retype(IntrinsicInst &Call, Type *Element,
                function_ref<Value *(Value *)> In,
                function_ref<Value *(Value *)> Out);
  Value *expandIntrinsic(IntrinsicInst &Call);
};

class ExpandBFloat : public FunctionPass {
public:
  static char ID;

  ExpandBFloat() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille bfloat expansion";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!isBFloat(&I) && none_of(I.operands(), isBFloat))
        continue;
      if (Value *Replacement = Expander(I).expand(I)) {
        I.replaceAllUsesWith(Replacement);
        I.eraseFromParent();
        Changed = true;
      }
    }
    return Changed;
  }
};

} // namespace

char ExpandBFloat::ID = 0;

Pass *quadrille::createExpandBFloatPass() { return new ExpandBFloat(); }

Value *Expander::widen(Value *V) {
  if (!isBFloat(V))
    return V;
  Value *Bits = CreateZExt(bitsOf(V), like(V, getInt32Ty()));
  return CreateBitCast(CreateShl(Bits, DroppedBits), like(V, getFloatTy()));
}

/// Rounds to nearest, ties to even.
Value *Expander::narrow(Value *Float) {
  static constexpr uint64_t JustUnderHalf = 0x7FFF, QuietBit = 0x400000;
  Value *Bits = bitsOf(Float);
  Value *IsOdd = CreateAnd(CreateLShr(Bits, DroppedBits), 1);
  Value *Bias =
      CreateAdd(IsOdd, ConstantInt::get(Bits->getType(), JustUnderHalf));
  Value *Rounded = CreateAdd(Bits, Bias);
  // Rounding could carry a NaN into infinity, or drop all of its payload.
  Value *Quiet = CreateOr(Bits, QuietBit);
  Value *Result = CreateSelect(CreateFCmpUNO(Float, Float), Quiet, Rounded);
  return CreateBitCast(
      CreateTrunc(CreateLShr(Result, DroppedBits), like(Float, getInt16Ty())),
      like(Float, getBFloatTy()));
}

/// Of the two floats around an inexact value, takes the odd one. Rounding that
/// again gives what one rounding would have.
Value *Expander::roundToOddFloat(Value *Double) {
  Value *Nearest = CreateFPTrunc(Double, like(Double, getFloatTy()));
  Value *Back = CreateFPExt(Nearest, Double->getType());
  Value *Magnitude = CreateUnaryIntrinsic(Intrinsic::fabs, Double);
  Value *Overshot =
      CreateFCmpOGT(CreateUnaryIntrinsic(Intrinsic::fabs, Back), Magnitude);
  Value *Bits = bitsOf(Nearest);
  Value *Truncated = CreateSub(Bits, CreateZExt(Overshot, Bits->getType()));
  Value *IsInexact = CreateZExt(CreateFCmpONE(Back, Double), Bits->getType());
  return CreateBitCast(CreateOr(Truncated, IsInexact), Nearest->getType());
}

/// Exact, or else rounded to odd.
Value *Expander::integerToDouble(CastInst &Cast) {
  static constexpr unsigned Precision = 53;
  Value *X = Cast.getOperand(0);
  unsigned Width = X->getType()->getScalarSizeInBits();
  if (Width > Precision) {
    uint64_t Lost = maskTrailingOnes<uint64_t>(Width - Precision);
    Value *Sticky =
        CreateAdd(CreateAnd(X, Lost), ConstantInt::get(X->getType(), Lost));
    Value *Odd = CreateShl(CreateLShr(CreateOr(X, Sticky), Width - Precision),
                           Width - Precision);
    Value *Magnitude =
        isa<SIToFPInst>(Cast)
            ? CreateBinaryIntrinsic(Intrinsic::abs, X, getFalse())
            : X;
    X = CreateSelect(CreateIsNull(CreateLShr(Magnitude, Precision)), X, Odd);
  }
  return CreateCast(Cast.getOpcode(), X, like(X, getDoubleTy()));
}

Value *Expander::expandCast(CastInst &Cast) {
  Value *X = Cast.getOperand(0);
  unsigned Width = X->getType()->getScalarSizeInBits();
  switch (Cast.getOpcode()) {
  case Instruction::BitCast:
    // The IRTranslator takes only the bitcast that keeps the shape.
    if (Width == 16 && Cast.getType()->getScalarSizeInBits() == 16)
      return nullptr;
    return CreateBitCast(
        isBFloat(X) ? bitsOf(X) : CreateBitCast(X, like(&Cast, getInt16Ty())),
        Cast.getType());
  case Instruction::FPExt:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return CreateCast(Cast.getOpcode(), widen(X), Cast.getType());
  case Instruction::FPTrunc:
    return Width > 64 ? nullptr : narrow(Width == 64 ? roundToOddFloat(X) : X);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    if (Width <= 24)
      return narrow(CreateCast(Cast.getOpcode(), X, like(X, getFloatTy())));
    return Width > 64 ? nullptr
                      : narrow(roundToOddFloat(integerToDouble(Cast)));
  default:
    return nullptr;
  }
}

/// Calls the same intrinsic with \p Element in place of bfloat. Null if it has
/// no such overload.
Value *Expander::retype(IntrinsicInst &Call, Type *Element,
                        function_ref<Value *(Value *)> In,
                        function_ref<Value *(Value *)> Out) {
  auto Replace = [&](Type *Ty) {
    return Ty->getScalarType()->isBFloatTy() ? Ty->getWithNewType(Element) : Ty;
  };
  auto *Struct = dyn_cast<StructType>(Call.getType());
  Type *ResultTy =
      Struct
          ? StructType::get(Context, map_to_vector(Struct->elements(), Replace))
          : Replace(Call.getType());
  SmallVector<Type *> Overloads;
  if (!Intrinsic::getIntrinsicSignature(
          Call.getIntrinsicID(),
          FunctionType::get(
              ResultTy,
              map_to_vector(Call.getFunctionType()->params(), Replace),
              Call.getFunctionType()->isVarArg()),
          Overloads))
    return nullptr;

  CallInst *New = CreateIntrinsic(Call.getIntrinsicID(), Overloads,
                                  map_to_vector(Call.args(), [&](Value *V) {
                                    return isBFloat(V) ? In(V) : V;
                                  }));
  New->copyIRFlags(&Call);
  New->copyMetadata(
      Call, {LLVMContext::MD_invariant_load, LLVMContext::MD_nontemporal});
  if (!Struct)
    return isBFloat(&Call) ? Out(New) : New;
  Value *Result = PoisonValue::get(Struct);
  for (auto [I, Ty] : enumerate(Struct->elements())) {
    Value *Member = CreateExtractValue(New, I);
    Result = CreateInsertValue(
        Result, Member->getType() == Ty ? Member : Out(Member), I);
  }
  return Result;
}

/// Whether the intrinsic only carries bits from one place to another.
static bool onlyMovesBits(Intrinsic::ID ID) {
  static constexpr StringLiteral Movers[] = {
      "amdgcn.mov.dpp",   "amdgcn.permlane",     "amdgcn.readfirstlane",
      "amdgcn.readlane",  "amdgcn.set.inactive", "amdgcn.softwqm",
      "amdgcn.strict.",   "amdgcn.update.dpp",   "amdgcn.wqm",
      "amdgcn.writelane", "amdgcn.wwm",          "vector.extract",
      "vector.insert",    "vector.reverse"};
  StringRef Name = Intrinsic::getBaseName(ID).drop_front(strlen("llvm."));
  return Name.ends_with(".buffer.load") || Name.ends_with(".buffer.store") ||
         Name.ends_with(".buffer.atomic.swap") ||
         any_of(Movers,
                [&](StringRef Start) { return Name.starts_with(Start); });
}

Value *Expander::expandIntrinsic(IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::fabs || ID == Intrinsic::copysign) {
    Value *Bits = CreateAnd(bitsOf(Call.getArgOperand(0)), SignBit - 1);
    if (ID == Intrinsic::copysign)
      Bits = CreateOr(Bits, CreateAnd(bitsOf(Call.getArgOperand(1)), SignBit));
    return CreateBitCast(Bits, Call.getType());
  }
  if (onlyMovesBits(ID))
    return retype(
        Call, getInt16Ty(), [&](Value *V) { return bitsOf(V); },
        [&](Value *V) { return CreateBitCast(V, like(V, getBFloatTy())); });
  // These reductions pick an element, so they round nothing on the way.
  if (isTriviallyVectorizable(ID) ||
      is_contained({Intrinsic::frexp, Intrinsic::ldexp, Intrinsic::sincos,
                    Intrinsic::modf, Intrinsic::vector_reduce_fmin,
                    Intrinsic::vector_reduce_fmax,
                    Intrinsic::vector_reduce_fminimum,
                    Intrinsic::vector_reduce_fmaximum},
                   ID))
    return retype(
        Call, getFloatTy(), [&](Value *V) { return widen(V); },
        [&](Value *V) { return narrow(V); });
  if (ID != Intrinsic::vector_reduce_fadd &&
      ID != Intrinsic::vector_reduce_fmul)
    return nullptr;
  Value *Result = Call.getArgOperand(0), *Vector = widen(Call.getArgOperand(1));
  for (unsigned I :
       seq(cast<FixedVectorType>(Vector->getType())->getNumElements())) {
    Value *Left = widen(Result), *Right = CreateExtractElement(Vector, I);
    Result = narrow(CreateBinOp(ID == Intrinsic::vector_reduce_fadd
                                    ? Instruction::FAdd
                                    : Instruction::FMul,
                                Left, Right));
  }
  return Result;
}

Value *Expander::expand(Instruction &I) {
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return expandCast(*Cast);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(*Call);
  if (I.getOpcode() == Instruction::FNeg)
    return CreateBitCast(CreateXor(bitsOf(I.getOperand(0)), SignBit),
                         I.getType());
  if (!isa<BinaryOperator, FCmpInst>(I))
    return nullptr;

  Value *Left = widen(I.getOperand(0)), *Right = widen(I.getOperand(1));
  if (auto *Compare = dyn_cast<FCmpInst>(&I))
    return CreateFCmpFMF(Compare->getPredicate(), Left, Right, &I);
  // A float has enough bits that rounding twice changes none of these results.
  return narrow(
      CreateBinOpFMF(cast<BinaryOperator>(I).getOpcode(), Left, Right, &I));
}
