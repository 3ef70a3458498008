//===- LoadedIndex.cpp - One local array indexes another ------------------===//
//
// Stock pass: amdgpu-promote-alloca
// Trigger:    An index into a local array that is loaded from one, as in
//             b[a[i]]. It notes the index, erases that load, and then reads it.
// Remedy:     Put a cast that does nothing behind the load.
// Upstream:   llvm/llvm-project 188662 and 188921
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace quadrille;

/// The search stops at an address if that is many steps from its object.
static bool mayReadVariable(const LoadInst &Load) {
  return isa<AllocaInst, GetElementPtrInst>(
      getUnderlyingObject(Load.getPointerOperand()));
}

static Outcome hideLoads(Instruction &I) {
  bool Changed = false;
  for (Use &Index : cast<GetElementPtrInst>(I).indices())
    if (auto *Load = dyn_cast<LoadInst>(Index);
        Load && mayReadVariable(*Load)) {
      hideBehindCast(Index);
      Changed = true;
    }
  return changedIf(Changed);
}

IRGuard quadrille::guardLoadedIndex(Function &, const TargetMachine &) {
  return IRGuard({Instruction::GetElementPtr}, hideLoads);
}
