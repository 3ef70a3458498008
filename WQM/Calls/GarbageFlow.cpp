//===- GarbageFlow.cpp - What helper lanes lack, on IR --------------------===//

#include "GarbageFlow.h"
#include "Callee.h"
#include "Traits.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

/// How many variables garbage is followed through, one after the other. Then
/// all count as spoiled.
static constexpr unsigned MaxRounds = 32;

bool wqm::givesAtomicResult(const Instruction &I) {
  if (I.use_empty())
    return false;
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return I.getOperand(0)->getType()->getPointerAddressSpace() !=
           AMDGPUAS::PRIVATE_ADDRESS;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->mayWriteToMemory() &&
         (Call->getCalledFunction()->getName().contains(".atomic.") ||
          is_contained({Intrinsic::amdgcn_ds_append,
                        Intrinsic::amdgcn_ds_consume,
                        Intrinsic::amdgcn_ds_ordered_add,
                        Intrinsic::amdgcn_ds_ordered_swap},
                       Call->getIntrinsicID()));
}

bool wqm::isUnsafeCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && isRealCall(*Call) &&
         (!Call->getCalledFunction() ||
          !isSafeForHelpers(*Call->getCalledFunction()));
}

bool wqm::isSkippedByHelpers(const Instruction &I) {
  return givesAtomicResult(I) || (isUnsafeCall(I) && !I.use_empty());
}

/// The variable that \p Pointer points into, or null if it may be any. Nothing
/// if it cannot point to the stack.
static std::optional<const Value *> findVariable(const Value *Pointer) {
  if (!Pointer->getType()->isPointerTy())
    return std::nullopt;
  if (const Value *Object = getUnderlyingObject(Pointer);
      isa<AllocaInst>(Object))
    return Object;
  if (Pointer->getType()->getPointerAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS)
    return nullptr;
  return std::nullopt;
}

bool GarbageFlow::isSpoiled(const Value *Pointer) const {
  if (Spoiled.empty())
    return false;
  std::optional<const Value *> Variable = findVariable(Pointer);
  return Variable && (!*Variable || Spoiled.contains(*Variable) ||
                      Spoiled.contains(nullptr));
}

bool GarbageFlow::isSource(const Instruction &I) const {
  return IsSource(I) || (I.mayReadFromMemory() && !I.getType()->isVoidTy() &&
                         any_of(I.operand_values(), [&](const Value *Operand) {
                           return isSpoiled(Operand);
                         }));
}

bool GarbageFlow::affects(const Instruction &I) const {
  return Steered.contains(I.getParent()) ||
         any_of(I.operands(), [&](const Use &U) { return reaches(U); });
}

void GarbageFlow::findSteeredBlocks(Function &F) {
  const PostDominatorTree &Joins =
      Analyses.getResult<PostDominatorTreeAnalysis>(F);
  SetVector<const BasicBlock *> Branches;
  for (const BasicBlock &BB : F)
    if (succ_size(&BB) > 1 && affects(*BB.getTerminator()))
      Branches.insert(&BB);
  for (size_t Next = 0; Next != Branches.size(); ++Next) {
    const DomTreeNode *Join = Joins[Branches[Next]]->getIDom();
    for (const BasicBlock *Side : successors(Branches[Next]))
      for (const DomTreeNode *Node = Joins[Side];
           Node != Join && Node->getBlock(); Node = Node->getIDom()) {
        Steered.insert(Node->getBlock());
        Branches.insert(Node->getBlock());
      }
  }
}

/// Returns whether any variable is new.
bool GarbageFlow::spoilVariables(const Function &F) {
  size_t Before = Spoiled.size();
  for (const Instruction &I : instructions(F)) {
    if (isa<LoadInst>(I) || !I.mayWriteToMemory() || I.isLifetimeStartOrEnd())
      continue;
    // A copy of memory hands on what its source holds.
    const auto *Copy = dyn_cast<MemTransferInst>(&I);
    if (!affects(I) && !(Copy && isSpoiled(Copy->getSource())))
      continue;
    const Value *Destination =
        Copy ? Copy->getDest() : getLoadStorePointerOperand(&I);
    for (const Value *Operand : I.operand_values())
      if (!Destination ||
          Operand->stripPointerCasts() == Destination->stripPointerCasts())
        if (std::optional<const Value *> Variable = findVariable(Operand))
          Spoiled.insert(*Variable);
  }
  return Spoiled.size() != Before;
}

GarbageFlow::GarbageFlow(Function &F, IsSourceFn IsSource)
    : IsSource(IsSource) {
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return PostDominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  Analyses.registerPass([this] {
    return TargetIRAnalysis([this](const Function &F) {
      return treatAsDivergence(
          [this](const Instruction &I) { return isSource(I); },
          F.getDataLayout());
    });
  });
  PreservedAnalyses AllButSpread = PreservedAnalyses::all();
  AllButSpread.abandon<UniformityInfoAnalysis>();
  Tree = &Analyses.getResult<DominatorTreeAnalysis>(F);
  for (unsigned Round = 1;; ++Round) {
    Spread = &Analyses.getResult<UniformityInfoAnalysis>(F);
    findSteeredBlocks(F);
    if (Spoiled.contains(nullptr) || !spoilVariables(F))
      return;
    if (Round == MaxRounds)
      Spoiled.insert(nullptr);
    Analyses.invalidate(F, AllButSpread);
  }
}
