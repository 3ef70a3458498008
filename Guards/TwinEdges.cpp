//===- TwinEdges.cpp - A branch with one target on both sides -------------===//
//
// Stock pass: fix-irreducible
// Trigger:    Such a branch in an irreducible cycle. It redirects only one of
//             the two edges.
// Remedy:     Make the branch unconditional.
// Upstream:   llvm/llvm-project 206057
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "quadrille/Target/Versions.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static Outcome dropEdge(Instruction &I) {
  if (I.getNumSuccessors() != 2 || I.getSuccessor(0) != I.getSuccessor(1))
    return Outcome::Unchanged;
  BasicBlock *Target = I.getSuccessor(0);
  Target->removePredecessor(I.getParent(), /*KeepOneInputPHIs=*/true);
  IRBuilder<>(&I).CreateBr(Target);
  I.eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardTwinEdges(Function &, const TargetMachine &) {
  return IRGuard({ConditionalBranchOpcode}, dropEdge);
}
