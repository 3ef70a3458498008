//===- BitVectorLoad.cpp - Constant loads of vectors like <2 x i1> --------===//
//
// Stock pass: amdgpu-late-codegenprepare
// Trigger:    A uniform load from constant memory of a short vector that does
//             not fill its last byte. It loads a dword, and truncates that to
//             the vector.
// Remedy:     Load an integer, and cast that.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

static Outcome loadAsInteger(Instruction &I) {
  auto *Load = cast<LoadInst>(&I);
  if (!Load->isSimple() || !Load->getType()->isVectorTy() ||
      !AMDGPU::isConstantAddressSpace(Load->getPointerAddressSpace()))
    return Outcome::Unchanged;
  unsigned Width = Load->getType()->getPrimitiveSizeInBits();
  if (Width > 32 || Width % 8 == 0)
    return Outcome::Unchanged;
  IRBuilder<> B(Load);
  LoadInst *Bits = B.CreateAlignedLoad(
      B.getIntNTy(Width), Load->getPointerOperand(), Load->getAlign());
  Bits->copyMetadata(*Load, {LLVMContext::MD_invariant_load});
  Load->replaceAllUsesWith(B.CreateBitCast(Bits, Load->getType()));
  Load->eraseFromParent();
  return Outcome::Erased;
}

IRGuard quadrille::guardBitVectorLoad(Function &, const TargetMachine &) {
  return IRGuard({Instruction::Load}, loadAsInteger);
}
