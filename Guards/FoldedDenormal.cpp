//===- FoldedDenormal.cpp - A fold has to flush its input -----------------===//
//
// Stock pass: early-cse, amdgpu-codegenprepare, irtranslator
// Trigger:    A call such as fma or ceil whose inputs are or become constants,
//             in a function that takes denormal inputs for zero; and at -O1,
//             plain arithmetic too. They fold that with no regard to the mode.
// Remedy:     Mark the call nobuiltin, which keeps it from being folded, and
//             fold the arithmetic first. Where that reads a select of
//             constants, which it is folded into, flush the constants.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"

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

/// \p I now has a zero, and may fold to its other input, denormal or not.
static void keepFlushing(Instruction &I) {
  Value *Flushed = IRBuilder<>(I.getNextNode())
                       .CreateUnaryIntrinsic(Intrinsic::canonicalize, &I);
  I.replaceUsesWithIf(Flushed, [&](Use &U) { return U.getUser() != Flushed; });
}

static bool flushAroundSelect(Instruction &I) {
  bool Changed = false;
  for (Value *Input : I.operand_values())
    if (auto *Select = dyn_cast<SelectInst>(Input);
        Select && Select->hasOneUse()) {
      Changed |= flushConstants({Select->op_begin() + 1, Select->op_end()}, I);
      if (flushConstants({I.op_begin(), I.op_end()}, I)) {
        keepFlushing(I);
        Changed = true;
      }
    }
  return Changed;
}

static Outcome foldWithMode(Instruction &I) {
  if (!all_of(I.operands(), IsaPred<Constant>))
    return changedIf(flushAroundSelect(I));
  Constant *Folded = ConstantFoldInstruction(&I, I.getDataLayout());
  if (!Folded)
    return Outcome::Unchanged;
  I.replaceAllUsesWith(Folded);
  I.eraseFromParent();
  return Outcome::Erased;
}

static Outcome avoidWrongFold(Instruction &I) {
  if (isa<BinaryOperator>(I))
    return foldWithMode(I);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return changedIf(Call && mayBeFoldedWrongly(*Call) && forbidFolding(*Call));
}

IRGuard quadrille::guardFoldedDenormal(Function &F, const TargetMachine &) {
  if (F.getDenormalMode(APFloat::IEEEsingle()).Input == DenormalMode::IEEE &&
      F.getDenormalMode(APFloat::IEEEdouble()).Input == DenormalMode::IEEE)
    return {};
  return IRGuard({Instruction::Call, Instruction::FAdd, Instruction::FSub,
                  Instruction::FMul, Instruction::FDiv, Instruction::FRem},
                 avoidWrongFold);
}
