//===- Inlining.cpp - Bring callees into a shader -------------------------===//

#include "Inlining.h"
#include "GarbageFlow.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/GlobalAlias.h"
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

/// What \p Pointer may be. Unlike getUnderlyingObjects, this stops at an
/// offset.
static SmallVector<Value *> findTargets(Value *Pointer) {
  SmallVector<Value *> Targets, Work = {Pointer};
  SmallPtrSet<Value *, 8> Seen;
  while (!Work.empty()) {
    Value *Next = Work.pop_back_val()->stripPointerCasts();
    if (!Seen.insert(Next).second)
      continue;
    if (auto *Select = dyn_cast<SelectInst>(Next))
      Work.append({Select->getTrueValue(), Select->getFalseValue()});
    else if (auto *Phi = dyn_cast<PHINode>(Next))
      append_range(Work, Phi->incoming_values());
    else if (auto *Alias = dyn_cast<GlobalAlias>(Next);
             Alias && !Alias->isInterposable())
      Work.push_back(Alias->getAliasee());
    else
      Targets.push_back(Next);
  }
  return Targets;
}

void wqm::resolveCallees(Function &F) {
  for (CallInst *Call : findRealCalls(F)) {
    if (Call->getCalledFunction())
      continue;
    SmallVector<Value *> Targets = findTargets(Call->getCalledOperand());
    auto Fits = [&](const Value *Target) {
      const auto *Callee = dyn_cast<Function>(Target);
      return Callee && Callee->getFunctionType() == Call->getFunctionType() &&
             Callee->getType() == Call->getCalledOperand()->getType() &&
             Callee->getCallingConv() == Call->getCallingConv();
    };
    if (Targets.empty() || Targets.size() > MaxTargets ||
        !all_of(Targets, Fits))
      continue;
    for (Value *Target : Targets) {
      auto *Callee = cast<Function>(Target);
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
