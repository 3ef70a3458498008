//===- ReductionAcrossHalves.cpp - Reduce over 64 lanes in a loop ---------===//
//
// Stock pass: finalize-isel
// Trigger:    A wave.reduce in wave64 on GFX10 or GFX11, unless it asks for the
//             iterative strategy. The last step is a ds_permute, which there
//             stays within each half of the wave.
// Remedy:     Ask for the iterative strategy.
// Upstream:   None known.
// LLVM:       23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

static constexpr uint64_t IterativeStrategy = 1;

IRGuard quadrille::guardReductionAcrossHalves(Function &F,
                                              const TargetMachine &TM) {
  const TargetSubtargetInfo &STI = *TM.getSubtargetImpl(F);
  if (getWaveSize(STI) != 64 || !hasFeature(STI, Feature::GFX10Insts) ||
      hasFeature(STI, Feature::GFX12Insts))
    return {};
  return IRGuard({Instruction::Call}, [](Instruction &I) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || !Intrinsic::getBaseName(Call->getIntrinsicID())
                      .starts_with("llvm.amdgcn.wave.reduce."))
      return Outcome::Unchanged;
    Use &Strategy = Call->getArgOperandUse(1);
    Value *Iterative = ConstantInt::get(Strategy->getType(), IterativeStrategy);
    bool Changed = Strategy != Iterative;
    Strategy = Iterative;
    return changedIf(Changed);
  });
}
