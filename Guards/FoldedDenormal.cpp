//===- FoldedDenormal.cpp - An intrinsic flushes its input ----------------===//
//
// Stock pass: early-cse
// Trigger:    A call such as fma or ceil whose inputs are or become constants,
//             in a function that takes denormal inputs for zero. It folds that
//             with no regard to the mode.
// Remedy:     Mark the call nobuiltin, which keeps it from being folded.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;
using namespace quadrille;

/// Whether \p Call takes a denormal for zero, and LLVM may fold it otherwise.
static bool mayBeFoldedWrongly(IntrinsicInst &Call) {
  if (Call.arg_empty() || !Call.getArgOperand(0)->getType()->isFPOrFPVectorTy())
    return false;
  Type *Element = Call.getArgOperand(0)->getType()->getScalarType();
  return none_of(Call.args(), IsaPred<Argument>) &&
         !matchIntrinsic(&Call, {Intrinsic::canonicalize, Intrinsic::copysign,
                                 Intrinsic::fabs, Intrinsic::is_fpclass}) &&
         canConstantFoldCallTo(&Call, Call.getCalledFunction()) &&
         Call.getFunction()
                 ->getDenormalMode(Element->getFltSemantics())
                 .Input != DenormalMode::IEEE;
}

static Outcome keepFromFolding(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !mayBeFoldedWrongly(*Call))
    return Outcome::Unchanged;
  Call->addFnAttr(Attribute::NoBuiltin);
  return Outcome::Changed;
}

IRGuard quadrille::guardFoldedDenormal(Function &F, const TargetMachine &) {
  if (F.getDenormalMode(APFloat::IEEEsingle()).Input == DenormalMode::IEEE &&
      F.getDenormalMode(APFloat::IEEEdouble()).Input == DenormalMode::IEEE)
    return {};
  return IRGuard({Instruction::Call}, keepFromFolding);
}
