//===- RecastSelect.cpp - A select of vectors, read as another shape ------===//
//
// Stock pass: amdgpu-codegenprepare
// Trigger:    Arithmetic on a bitcast of a select between constant vectors,
//             with a condition for each element. It folds the arithmetic into
//             the select, whose condition then has the wrong shape.
// Remedy:     Freeze the select.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Outcome freezeSelect(Instruction &I) {
  auto *Select = dyn_cast<SelectInst>(I.getOperand(0));
  if (!Select || !isa<Constant>(Select->getTrueValue()) ||
      !isa<Constant>(Select->getFalseValue()))
    return Outcome::Unchanged;
  Type *Condition = Select->getCondition()->getType();
  if (!Condition->isVectorTy() ||
      Condition == CmpInst::makeCmpResultType(I.getType()))
    return Outcome::Unchanged;
  I.setOperand(0, IRBuilder<>(&I).CreateFreeze(Select));
  return Outcome::Changed;
}

IRGuard quadrille::guardRecastSelect(Function &, const TargetMachine &) {
  return IRGuard({Instruction::BitCast}, freezeSelect);
}
