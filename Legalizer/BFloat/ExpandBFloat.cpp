//===- ExpandBFloat.cpp - Compute on bfloat values in wider types ---------===//
//
// GlobalISel cannot compile arithmetic on bfloat. This IR pass leaves bfloat
// values only where they are moved around.
//
//===----------------------------------------------------------------------===//

#include "BFloatBuilder.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Subtarget.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

static constexpr uint64_t SignBit = 0x8000;

namespace {

class Expander : BFloatBuilder {
public:
  using BFloatBuilder::BFloatBuilder;

  /// The replacement of \p I, or null if it stays.
  Value *expand(Instruction &I);

private:
  Value *integerToDouble(CastInst &Cast);
  Value *expandCast(CastInst &Cast);
  Value *retype(IntrinsicInst &Call, Type *Element,
                function_ref<Value *(Value *)> In,
                function_ref<Value *(Value *)> Out);
  Value *computeIn(Type *Element, IntrinsicInst &Call);
  Value *sine(Value *X);
  Value *approximate(IntrinsicInst &Call);
  Value *reduceInOrder(IntrinsicInst &Call, Instruction::BinaryOps Opcode);
  Value *expandIntrinsic(IntrinsicInst &Call);
};

class ExpandBFloat : public FunctionPass {
public:
  static char ID;

  explicit ExpandBFloat(bool KeepNative)
      : FunctionPass(ID), KeepNative(KeepNative) {}

  StringRef getPassName() const override {
    return "Quadrille bfloat expansion";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    if (KeepNative)
      AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!isBFloat(&I) && none_of(I.operands(), isBFloat))
        continue;
      if (Value *Replacement = Expander(I, hasConversion(F)).expand(I)) {
        I.replaceAllUsesWith(Replacement);
        I.eraseFromParent();
        Changed = true;
      }
    }
    return Changed;
  }

private:
  // The instruction follows the denormal mode of floats.
  bool hasConversion(const Function &F) const {
    return KeepNative &&
           F.getDenormalMode(APFloat::IEEEsingle()) ==
               DenormalMode::getIEEE() &&
           hasFeature(*getAnalysis<TargetPassConfig>()
                           .getTM<TargetMachine>()
                           .getSubtargetImpl(F),
                      Feature::BFloatConversion);
  }

  bool KeepNative;
};

} // namespace

char ExpandBFloat::ID = 0;

Pass *quadrille::createExpandBFloatPass(bool KeepNative) {
  return new ExpandBFloat(KeepNative);
}

/// An integer that a double cannot hold is rounded to odd, so that rounding it
/// again to bfloat gives what one rounding would have.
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
    return Cast.getType()->getScalarType()->isFloatTy()
               ? toFloat(X)
               : CreateFPExt(toDouble(X), Cast.getType());
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return CreateCast(Cast.getOpcode(), toFloat(X), Cast.getType());
  case Instruction::FPTrunc:
    return Width > 64 ? nullptr : narrow(X);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    if (Width <= 24)
      return narrow(CreateCast(Cast.getOpcode(), X, like(X, getFloatTy())));
    return Width > 64 ? nullptr : narrow(integerToDouble(Cast));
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
  auto Overloads = findOverloads(
      Call.getIntrinsicID(),
      FunctionType::get(
          ResultTy, map_to_vector(Call.getFunctionType()->params(), Replace),
          Call.getFunctionType()->isVarArg()));
  if (!Overloads)
    return nullptr;

  CallInst *New = CreateCall(
      Intrinsic::getOrInsertDeclaration(Call.getModule(), Call.getIntrinsicID(),
                                        *Overloads),
      map_to_vector(Call.args(),
                    [&](Value *V) { return isBFloat(V) ? In(V) : V; }));
  New->copyIRFlags(&Call);
  keepDoubleExact(New);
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
      "amdgcn.dead",           "amdgcn.ds.load.tr",   "amdgcn.ds.read.tr",
      "amdgcn.global.load.tr", "amdgcn.wave.shuffle", "arithmetic.fence",
      "amdgcn.mov.dpp",        "amdgcn.permlane",     "amdgcn.readfirstlane",
      "amdgcn.readlane",       "amdgcn.set.inactive", "amdgcn.softwqm",
      "amdgcn.strict.",        "amdgcn.update.dpp",   "amdgcn.wqm",
      "amdgcn.writelane",      "amdgcn.wwm",          "vector.extract",
      "vector.insert",         "vector.reverse"};
  StringRef Name = Intrinsic::getBaseName(ID).drop_front(strlen("llvm."));
  return Name.ends_with(".buffer.load") || Name.ends_with(".buffer.store") ||
         Name.ends_with(".buffer.atomic.swap") ||
         any_of(Movers,
                [&](StringRef Start) { return Name.starts_with(Start); });
}

/// Whether the intrinsic has 16-bit texels of whatever kind its format says.
static bool movesTexels(Intrinsic::ID ID) {
  StringRef Name = Intrinsic::getBaseName(ID);
  return Name.starts_with("llvm.amdgcn.image.") || Name.ends_with(".format") ||
         Name.contains(".tbuffer.");
}

/// A coordinate, unlike a texel, is a number that the hardware reads.
static bool hasOnlyBFloatData(const IntrinsicInst &Call) {
  return none_of(drop_begin(Call.args()), isBFloat);
}

Value *Expander::computeIn(Type *Element, IntrinsicInst &Call) {
  return retype(
      Call, Element,
      [&](Value *V) { return Element->isFloatTy() ? toFloat(V) : toDouble(V); },
      [&](Value *V) { return narrow(V); });
}

Value *Expander::sine(Value *X) {
  Value *Float = toFloat(X);
  Value *Sine = narrow(CreateUnaryIntrinsic(Intrinsic::sin, Float));
  return CreateSelect(createIsFPClass(Float, fcSubnormal), narrow(toDouble(X)),
                      Sine);
}

/// The processor has these functions only for floats, whose denormal mode is
/// not that of bfloat. So we compute with the square root of the argument or
/// the result, which is never a denormal float.
Value *Expander::approximate(IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  Value *X = Call.getArgOperand(0);
  Type *Float = like(X, getFloatTy()), *Double = like(X, getDoubleTy());
  auto Root = [&] {
    Value *Wide = toDouble(X);
    Value *Size = CreateUnaryIntrinsic(Intrinsic::fabs, Wide);
    return CreateFPTrunc(
        CreateCopySign(CreateUnaryIntrinsic(Intrinsic::sqrt, Size), Wide),
        Float);
  };
  auto Square = [&](Value *V) {
    Value *Wide = CreateFPExt(V, Double);
    return narrow(
        CreateFMul(Wide, CreateUnaryIntrinsic(Intrinsic::fabs, Wide)));
  };

  switch (ID) {
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::exp10:
    return Square(CreateUnaryIntrinsic(
        ID, CreateFMul(toFloat(X), ConstantFP::get(Float, 0.5))));
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10:
    return narrow(CreateFMul(CreateUnaryIntrinsic(ID, Root()),
                             ConstantFP::get(Float, 2)));
  case Intrinsic::pow:
  case Intrinsic::powi: {
    Value *Base = Root(), *Y = Call.getArgOperand(1);
    return Square(
        CreateIntrinsic(Float, ID, {Base, isBFloat(Y) ? toFloat(Y) : Y}));
  }
  case Intrinsic::sin:
    return sine(X);
  case Intrinsic::sincos: {
    Value *Sine =
        CreateInsertValue(PoisonValue::get(Call.getType()), sine(X), 0);
    return CreateInsertValue(
        Sine, narrow(CreateUnaryIntrinsic(Intrinsic::cos, toFloat(X))), 1);
  }
  default:
    llvm_unreachable("not a transcendental function");
  }
}

Value *Expander::reduceInOrder(IntrinsicInst &Call,
                               Instruction::BinaryOps Opcode) {
  Value *Result = Call.getArgOperand(0), *Vector = Call.getArgOperand(1);
  for (unsigned I :
       seq(cast<FixedVectorType>(Vector->getType())->getNumElements()))
    Result = binary(Opcode, Result, CreateExtractElement(Vector, I));
  return Result;
}

Value *Expander::expandIntrinsic(IntrinsicInst &Call) {
  auto Argument = [&](unsigned I) { return Call.getArgOperand(I); };
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::fabs:
  case Intrinsic::copysign: {
    Value *Bits = CreateAnd(bitsOf(Argument(0)), SignBit - 1);
    if (ID == Intrinsic::copysign)
      Bits = CreateOr(Bits, CreateAnd(bitsOf(Argument(1)), SignBit));
    return fromBits(Bits);
  }
  case Intrinsic::fma:
    return fusedMultiplyAdd(Argument(0), Argument(1), Argument(2));
  case Intrinsic::fmuladd:
    return binary(Instruction::FAdd,
                  binary(Instruction::FMul, Argument(0), Argument(1)),
                  Argument(2));
  case Intrinsic::vector_reduce_fadd:
    return reduceInOrder(Call, Instruction::FAdd);
  case Intrinsic::vector_reduce_fmul:
    return reduceInOrder(Call, Instruction::FMul);

  // No denormal mode changes these results.
  case Intrinsic::cos:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
  case Intrinsic::is_fpclass:
  case Intrinsic::llrint:
  case Intrinsic::llround:
  case Intrinsic::lrint:
  case Intrinsic::lround:
  case Intrinsic::nearbyint:
  case Intrinsic::rint:
  case Intrinsic::round:
  case Intrinsic::roundeven:
  case Intrinsic::trunc:
    return computeIn(getFloatTy(), Call);

  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::exp10:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10:
  case Intrinsic::pow:
  case Intrinsic::powi:
  case Intrinsic::sin:
  case Intrinsic::sincos:
    return workingType()->isFloatTy() ? computeIn(getFloatTy(), Call)
                                      : approximate(Call);

  case Intrinsic::frexp:
  case Intrinsic::ldexp:
  case Intrinsic::modf:
  // These pick an element, so they round nothing on the way.
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmaximum:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fminimum:
    return computeIn(workingType(), Call);

  default:
    if (onlyMovesBits(ID) || (movesTexels(ID) && hasOnlyBFloatData(Call))) {
      Type *Carrier = movesTexels(ID) || ID == Intrinsic::arithmetic_fence
                          ? getHalfTy()
                          : getInt16Ty();
      return retype(
          Call, Carrier,
          [&](Value *V) { return CreateBitCast(V, like(V, Carrier)); },
          [&](Value *V) { return CreateBitCast(V, like(V, getBFloatTy())); });
    }
    return isTriviallyVectorizable(ID) ? computeIn(workingType(), Call)
                                       : nullptr;
  }
}

Value *Expander::expand(Instruction &I) {
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return expandCast(*Cast);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(*Call);
  if (I.getOpcode() == Instruction::FNeg)
    return fromBits(CreateXor(bitsOf(I.getOperand(0)), SignBit));
  if (auto *Binary = dyn_cast<BinaryOperator>(&I))
    return binary(Binary->getOpcode(), I.getOperand(0), I.getOperand(1), &I);
  auto *Compare = dyn_cast<FCmpInst>(&I);
  if (!Compare)
    return nullptr;
  Value *Left = widen(I.getOperand(0)), *Right = widen(I.getOperand(1));
  return CreateFCmpFMF(Compare->getPredicate(), Left, Right, &I);
}
