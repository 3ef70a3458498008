//===- OddVectorPhi.cpp - Vectors like <2 x i24> between blocks -----------===//
//
// Stock pass: amdgpu-late-codegenprepare
// Trigger:    A vector of small integers whose width is no power of two, in a
//             phi or read in another block. It packs that into dwords with a
//             bitcast of the wrong size, and loses elements.
// Remedy:     Pass it between blocks with a dword for each element.
// Upstream:   None known.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace quadrille;

static bool hasOddElements(const Value *V) {
  Type *Ty = V->getType();
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy() &&
         Ty->getScalarSizeInBits() < 32 &&
         !isPowerOf2_32(Ty->getScalarSizeInBits());
}

/// \p V in dwords, which is available wherever it is.
static Value *widen(Value *V, Instruction &Reader) {
  IRBuilder<> B(&Reader);
  if (auto *Def = dyn_cast<Instruction>(V))
    if (std::optional<BasicBlock::iterator> After =
            Def->getInsertionPointAfterDef())
      B.SetInsertPoint(*After);
  return B.CreateZExt(V, V->getType()->getWithNewBitWidth(32));
}

static Outcome widenPhi(PHINode &Phi) {
  IRBuilder<> B(&Phi);
  PHINode *Wide = B.CreatePHI(Phi.getType()->getWithNewBitWidth(32),
                              Phi.getNumIncomingValues());
  // A block may be listed twice, and then needs the same value.
  SmallDenseMap<BasicBlock *, Value *> Inputs;
  for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Value *&Widened = Inputs[From];
    if (!Widened)
      Widened = widen(Input, *From->getTerminator());
    Wide->addIncoming(Widened, From);
  }
  B.SetInsertPoint(Phi.getParent()->getFirstInsertionPt());
  Phi.replaceAllUsesWith(B.CreateTrunc(Wide, Phi.getType()));
  Phi.eraseFromParent();
  return Outcome::Erased;
}

static Outcome widenInputs(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return hasOddElements(Phi) ? widenPhi(*Phi) : Outcome::Unchanged;
  bool Changed = false;
  for (Use &Input : I.operands()) {
    auto *Def = dyn_cast<Instruction>(Input);
    if (!Def || Def->getParent() == I.getParent() || !hasOddElements(Def))
      continue;
    Input.set(IRBuilder<>(&I).CreateTrunc(widen(Def, I), Def->getType()));
    Changed = true;
  }
  return changedIf(Changed);
}

IRGuard quadrille::guardOddVectorPhi(Function &F, const TargetMachine &) {
  if (F.size() == 1)
    return {};
  return widenInputs;
}
