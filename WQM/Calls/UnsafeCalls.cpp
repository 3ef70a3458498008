//===- UnsafeCalls.cpp - Whether helpers can do without them --------------===//

#include "UnsafeCalls.h"
#include "Callee.h"
#include "GarbageFlow.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static bool needsHelpers(const Instruction &I, const ModuleTraits &Known) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call &&
      is_contained({Intrinsic::amdgcn_set_inactive, Intrinsic::amdgcn_softwqm},
                   Call->getIntrinsicID()))
    return true;
  return hasAny(Known.of(I), Traits::TakesDerivatives) ||
         (isa<ReturnInst>(I) &&
          I.getFunction()->hasFnAttribute("amdgpu-ps-wqm-outputs"));
}

/// Whether helpers skip \p I, or can run it on anything and to no effect.
static bool isIndifferent(const Instruction &I, const ModuleTraits &Known) {
  if (needsHelpers(I, Known))
    return false;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Call && isRealCall(*Call))
    return isUnsafeCall(I);
  if (Traits Has = Known.of(I); hasAny(Has, Traits::Writes))
    return !hasAny(Has, Traits::WritesLDS);
  if (isa_and_nonnull<AllocaInst>(getLoadStorePointerOperand(&I)))
    return true;
  return !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects() &&
         !(Call && Call->isConvergent());
}

/// Whether \p I may give helpers something by other means than a result.
static bool hasSideChannel(const Instruction &I, const ModuleTraits &Known) {
  if (const auto *Variable = dyn_cast<AllocaInst>(&I))
    return findExposure(*Variable) != Exposure::None;
  return isUnsafeCall(I) &&
         hasAny(Known.of(I), Traits::TakesDerivatives | Traits::WritesLDS);
}

static bool givesUnsafeResult(const Instruction &I) {
  return isUnsafeCall(I) && !I.use_empty();
}

bool wqm::canHelpersSkipUnsafeCalls(Function &Shader,
                                    const ModuleTraits &Known) {
  if (none_of(instructions(Shader), givesUnsafeResult) ||
      any_of(instructions(Shader),
             [&](const Instruction &I) { return hasSideChannel(I, Known); }))
    return false;

  // Helpers are on up to the last instruction that needs them.
  GarbageFlow Garbage(Shader, givesUnsafeResult);
  auto IsHarmed = [&](const Instruction &I) {
    return Garbage.affects(I) && !isIndifferent(I, Known);
  };
  SetVector<const BasicBlock *> Earlier;
  for (const BasicBlock &BB : Shader) {
    auto Last = find_if(reverse(BB), [&](const Instruction &I) {
      return needsHelpers(I, Known);
    });
    if (Last == BB.rend())
      continue;
    if (any_of(make_range(Last, BB.rend()), IsHarmed))
      return false;
    Earlier.insert_range(predecessors(&BB));
  }
  for (size_t Next = 0; Next != Earlier.size(); ++Next) {
    if (any_of(*Earlier[Next], IsHarmed))
      return false;
    Earlier.insert_range(predecessors(Earlier[Next]));
  }
  return true;
}
