//===- Assembly.cpp - Operands of inline assembly -------------------------===//
//
// The IRTranslator knows none of the target's constraints for constants, and
// has no registers for bfloat or for 128-bit scalars.
//
//===----------------------------------------------------------------------===//

#include "Expansions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace quadrille;

/// A type of the same size that the IRTranslator takes.
static Type *carrierOf(Type *Ty, const DataLayout &DL) {
  if (Ty->getScalarType()->isBFloatTy())
    return Ty->getWithNewType(Type::getInt16Ty(Ty->getContext()));
  if (Ty->isIntOrPtrTy() && DL.getTypeSizeInBits(Ty) == 128)
    return FixedVectorType::get(Type::getInt32Ty(Ty->getContext()), 4);
  return Ty;
}

static Value *recast(Value *V, Type *To, IRBuilder<> &B) {
  if (V->getType() != To && (V->getType()->isPointerTy() || To->isPointerTy()))
    V = B.CreateBitOrPointerCast(V, B.getInt128Ty());
  return B.CreateBitOrPointerCast(V, To);
}

static bool isInlineConstant(const ConstantInt &K) {
  return K.getValue().sge(-16) && K.getValue().sle(64);
}

/// False for all constraints but those on integer constants.
static bool meets(const ConstantInt &K, StringRef Constraint) {
  if (Constraint == "I" || Constraint == "A")
    return isInlineConstant(K);
  if (Constraint == "J" || Constraint == "B")
    return K.getValue().isSignedIntN(Constraint == "J" ? 16 : 32);
  return Constraint == "C" && (isInlineConstant(K) || K.getValue().isIntN(32));
}

bool quadrille::expandAssemblyOperands(CallInst &Call) {
  const auto &Old = *cast<InlineAsm>(Call.getCalledOperand());
  const DataLayout &DL = Call.getDataLayout();
  IRBuilder<> B(&Call);

  SmallVector<StringRef> Constraints(split(Old.getConstraintString(), ','));
  SmallVector<Value *> Arguments;
  for (auto [Info, Text] : zip(Old.ParseConstraints(), Constraints)) {
    if (!Info.hasArg())
      continue;
    Value *Argument = Call.getArgOperand(Arguments.size());
    if (auto *K = dyn_cast<ConstantInt>(Argument);
        K && K->getType()->isIntegerTy() && K->getBitWidth() <= 64 &&
        meets(*K, Text)) {
      Text = "i";
      // A literal is printed in the width of its type.
      Argument = B.getInt64(isInlineConstant(*K) ? K->getSExtValue()
                                                 : K->getZExtValue());
    } else if (!Info.isIndirect && !is_contained(Info.Codes, "i") &&
               !is_contained(Info.Codes, "n")) {
      Argument = recast(Argument, carrierOf(Argument->getType(), DL), B);
    }
    Arguments.push_back(Argument);
  }
  auto Carrier = [&](Type *Ty) { return carrierOf(Ty, DL); };
  auto *Struct = dyn_cast<StructType>(Call.getType());
  auto *Signature = FunctionType::get(
      Struct ? StructType::get(B.getContext(),
                               map_to_vector(Struct->elements(), Carrier))
             : Carrier(Call.getType()),
      map_to_vector(Arguments, std::mem_fn(&Value::getType)), false);
  auto *New =
      InlineAsm::get(Signature, Old.getAsmString(), join(Constraints, ","),
                     Old.hasSideEffects(), Old.isAlignStack(), Old.getDialect(),
                     Old.canThrow());
  if (New == &Old)
    return false;

  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *Results = B.CreateCall(New, Arguments, Bundles);
  Results->copyMetadata(
      Call, {LLVMContext::MD_dbg, B.getContext().getMDKindID("srcloc")});
  Results->setAttributes(AttributeList().addFnAttributes(
      B.getContext(),
      AttrBuilder(B.getContext(), Call.getAttributes().getFnAttrs())));
  for (unsigned I : seq(Call.arg_size()))
    if (Attribute Pointee = Call.getParamAttr(I, Attribute::ElementType);
        Pointee.isValid())
      Results->addParamAttr(I, Pointee);
  if (!Struct)
    return replaceInstruction(Call, recast(Results, Call.getType(), B));
  Value *Whole = PoisonValue::get(Struct);
  for (auto [I, Ty] : enumerate(Struct->elements()))
    Whole = B.CreateInsertValue(
        Whole, recast(B.CreateExtractValue(Results, I), Ty, B), I);
  return replaceInstruction(Call, Whole);
}
