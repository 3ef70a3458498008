//===- ExtendedDenormal.cpp - An extension flushes its input --------------===//
//
// Stock pass: early-cse, amdgpu-prelegalizer-combiner
// Trigger:    An fpext in a function that takes denormal inputs for zero. They
//             fold it for a constant, or cancel it against an fptrunc, and the
//             denormal stays.
// Remedy:     Canonicalize the input first.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Outcome flushInput(Instruction &I) {
  Value *Input = I.getOperand(0);
  Type *Element = Input->getType()->getScalarType();
  DenormalMode Mode =
      I.getFunction()->getDenormalMode(Element->getFltSemantics());
  if (Mode.Input != DenormalMode::PreserveSign || Element->isBFloatTy() ||
      matchIntrinsic(Input, {Intrinsic::canonicalize}))
    return Outcome::Unchanged;
  I.setOperand(
      0, IRBuilder<>(&I).CreateUnaryIntrinsic(Intrinsic::canonicalize, Input));
  return Outcome::Changed;
}

IRGuard quadrille::guardExtendedDenormal(Function &, const TargetMachine &) {
  return IRGuard({Instruction::FPExt}, flushInput);
}
