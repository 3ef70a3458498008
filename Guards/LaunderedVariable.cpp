//===- LaunderedVariable.cpp - A laundered address in an array ------------===//
//
// Stock pass: amdgpu-promote-alloca
// Trigger:    launder.invariant.group or strip.invariant.group of an address in
//             a local array that moves to LDS. It gives them the start of the
//             array.
// Remedy:     Drop the call, and with it the promises of invariant groups.
// Upstream:   llvm/llvm-project 217029
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

IRGuard quadrille::guardLaunderedVariable(Function &F, const TargetMachine &) {
  if (!F.hasKernelCallingConv())
    return {};
  return IRGuard(
      {Instruction::Call}, [&F, HasGroups = true](Instruction &I) mutable {
        if (!I.isLaunderOrStripInvariantGroup() ||
            I.getType()->getPointerAddressSpace() != AMDGPUAS::PRIVATE_ADDRESS)
          return Outcome::Unchanged;
        if (std::exchange(HasGroups, false))
          for (Instruction &Access : instructions(F))
            Access.setMetadata(LLVMContext::MD_invariant_group, nullptr);
        I.replaceAllUsesWith(I.getOperand(0));
        I.eraseFromParent();
        return Outcome::Erased;
      });
}
