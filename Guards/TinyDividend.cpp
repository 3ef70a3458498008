//===- TinyDividend.cpp - A flushed remainder rounds wrongly --------------===//
//
// Stock pass: legalizer
// Trigger:    A division of a tiny double, in a function that flushes such
//             denormals. Its last step needs a remainder that is one, so the
//             quotient can be 1 ulp off.
// Remedy:     Scale both inputs up if the dividend is tiny.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Outcome scaleInputs(Instruction &I) {
  Type *Ty = I.getType();
  if (!Ty->getScalarType()->isDoubleTy() || I.hasApproxFunc())
    return Outcome::Unchanged;
  // The builder folds a product of constants, and would not flush them.
  flushConstants({I.op_begin(), I.op_end()}, I);
  IRBuilder<> B(&I);
  // A divisor that overflows by this leaves a quotient of zero either way.
  Value *IsTiny =
      B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, I.getOperand(0)),
                      ConstantFP::get(Ty, 0x1p-768));
  for (Use &Input : I.operands())
    Input.set(B.CreateSelect(
        IsTiny, B.CreateFMul(Input, ConstantFP::get(Ty, 0x1p256)), Input));
  I.setHasNoInfs(false);
  return Outcome::Changed;
}

IRGuard quadrille::guardTinyDividend(Function &F, const TargetMachine &) {
  if (F.getDenormalMode(APFloat::IEEEdouble()) == DenormalMode::getIEEE())
    return {};
  return IRGuard({Instruction::FDiv}, scaleInputs);
}
