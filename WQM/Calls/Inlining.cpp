//===- Inlining.cpp - Bring callees into a shader -------------------------===//

#include "Inlining.h"
#include "GarbageFlow.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// The most instructions that are inlined into one shader.
static constexpr unsigned InlineBudget = 250'000;

/// The most functions among which an indirect call is made to choose by tests.
static constexpr unsigned MaxTargets = 8;

void wqm::resolveCallees(Function &F) {
  for (CallInst *Call : findRealCalls(F)) {
    if (Call->getCalledFunction())
      continue;
    SmallVector<const Value *> Targets;
    getUnderlyingObjects(Call->getCalledOperand(), Targets);
    auto Fits = [&](const Value *Target) {
      const auto *Callee = dyn_cast<Function>(Target);
      return Callee && Callee->getFunctionType() == Call->getFunctionType() &&
             Callee->getType() == Call->getCalledOperand()->getType() &&
             Callee->getCallingConv() == Call->getCallingConv();
    };
    if (Targets.empty() || Targets.size() > MaxTargets ||
        !all_of(Targets, Fits))
      continue;
    for (const Value *Target : Targets) {
      auto *Callee = const_cast<Function *>(cast<Function>(Target));
      if (Target == Targets.back())
        Call->setCalledFunction(Callee);
      else
        promoteCallWithIfThenElse(*Call, Callee);
    }
  }
}

namespace {

class Inliner {
public:
  Inliner(Function &Shader, const ModuleTraits &Known)
      : Shader(Shader), Known(Known), HasVariables(hasVariables(Shader)) {}

  void run();

private:
  InlineResult tryToInline(CallInst &Call, Function &Callee);
  void inlineByTraits();
  bool inlineReadersOfAtomics();

  Function &Shader;
  const ModuleTraits &Known;
  SmallVector<CallInst *> Work;
  bool HasVariables;
  unsigned Inlined = 0;
};

} // namespace

InlineResult Inliner::tryToInline(CallInst &Call, Function &Callee) {
  if (Known.isRecursive(Callee))
    return InlineResult::failure("it is recursive");
  Inlined += Callee.getInstructionCount();
  if (Inlined > InlineBudget)
    return InlineResult::failure("the shader is too large");

  InlineFunctionInfo Info;
  InlineResult Result = InlineFunction(Call, Info);
  HasVariables |= hasVariables(Callee);
  for (CallBase *New : Info.InlinedCallSites)
    if (isa<CallInst>(New) && isRealCall(*New))
      Work.push_back(cast<CallInst>(New));
  return Result;
}

void Inliner::inlineByTraits() {
  while (!Work.empty()) {
    CallInst &Call = *Work.pop_back_val();
    Function *Callee = findKnownCallee(Call);
    Traits Has = Known.of(Call);
    bool MustInline =
        isPixelShader(Shader) && hasAny(Has, Traits::UsesLiveMask);
    bool ShouldInline = usesHelpers(Shader, Known) &&
                        hasAny(Has, Traits::WritesAreEntangled) &&
                        mayMatterToHelpers(Call, Has, HasVariables);
    if (!Callee || (!MustInline && !ShouldInline))
      continue;

    // Any other call is an error only if helpers do have to make it.
    if (InlineResult Result = tryToInline(Call, *Callee);
        !Result.isSuccess() && MustInline) {
      Work.clear();
      Shader.getContext().diagnose(DiagnosticInfoUnsupported(
          Shader,
          "@" + Callee->getName() +
              " kills lanes or asks for the live mask, so it has to be "
              "inlined, but " +
              Result.getFailureReason(),
          Call.getDebugLoc()));
    }
  }
}

/// A callee would not know that helpers have garbage for an argument, and could
/// load from it. Returns whether any was inlined.
bool Inliner::inlineReadersOfAtomics() {
  if (!usesHelpers(Shader, Known) ||
      none_of(instructions(Shader), givesAtomicResult))
    return false;
  SmallVector<CallInst *> Readers = findRealCalls(Shader);
  if (Readers.empty())
    return false;
  GarbageFlow Garbage(Shader, givesAtomicResult);
  erase_if(Readers, [&](const CallInst *Call) {
    return !findKnownCallee(*Call) ||
           !mayMatterToHelpers(*Call, Known.of(*Call), HasVariables) ||
           none_of(Call->args(),
                   [&](const Use &Arg) { return Garbage.reaches(Arg); });
  });
  bool Changed = false;
  for (CallInst *Call : Readers)
    Changed |= tryToInline(*Call, *findKnownCallee(*Call)).isSuccess();
  return Changed;
}

void Inliner::run() {
  Work = findRealCalls(Shader);
  do
    inlineByTraits();
  while (inlineReadersOfAtomics());
}

void wqm::inlineWhereNeeded(Function &Shader, const ModuleTraits &Known) {
  Inliner(Shader, Known).run();
}
