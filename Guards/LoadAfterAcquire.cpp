//===- LoadAfterAcquire.cpp - See what another wave has released ----------===//
//
// Stock pass: amdgpu-annotate-uniform
// Trigger:    A uniform load after an acquire. If no store of the function
//             leads to it, it is marked as not clobbered and reads the scalar
//             cache, which no acquire invalidates.
// Remedy:     Take the mark off, if another wave can have released a write to
//             that memory.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "quadrille/Guards/Guards.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace quadrille;

namespace {

class AcquireGuard : public FunctionPass {
public:
  static char ID;

  AcquireGuard() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "Quadrille acquire guard"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};

using InstructionSet = SmallPtrSet<const Instruction *, 16>;
using InstructionTest = function_ref<bool(const Instruction &)>;

} // namespace

char AcquireGuard::ID = 0;

Pass *quadrille::createAcquireGuardPass() { return new AcquireGuard(); }

static AtomicOrdering getOrdering(const Instruction &I) {
  if (const auto *Fence = dyn_cast<FenceInst>(&I))
    return Fence->getOrdering();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->getOrdering();
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return Exchange->getMergedOrdering();
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getOrdering();
  return AtomicOrdering::NotAtomic;
}

static bool acquires(const Instruction &I) {
  return isAcquireOrStronger(getOrdering(I));
}

/// Whether \p I acquires from waves that may be running other code.
static bool acquiresFromOutside(const Instruction &I) {
  if (!acquires(I))
    return false;
  StringRef Scope = I.getContext()
                        .getSyncScopeName(getAtomicSyncScopeID(&I).value_or(
                            SyncScope::System))
                        .value_or("");
  return !is_contained({"singlethread", "wavefront", "workgroup", "cluster"},
                       Scope.split('-').first);
}

static bool mayRelease(const Instruction &I) {
  return isReleaseOrStronger(getOrdering(I)) ||
         (isa<CallBase>(I) && !isa<IntrinsicInst>(I) && I.mayWriteToMemory());
}

/// The instructions that pass \p IsStart, and those that can run after one, or
/// else before one.
static InstructionSet spread(const Function &F, InstructionTest IsStart,
                             bool Forward) {
  SmallVector<const Instruction *> Work;
  for (const Instruction &I : instructions(F))
    if (IsStart(I))
      Work.push_back(&I);
  InstructionSet Reached;
  while (!Work.empty()) {
    const Instruction *I = Work.pop_back_val();
    if (!Reached.insert(I).second)
      continue;
    if (const Instruction *Next = Forward ? I->getNextNode() : I->getPrevNode())
      Work.push_back(Next);
    else if (Forward)
      for (const BasicBlock *BB : successors(I))
        Work.push_back(&BB->front());
    else
      for (const BasicBlock *BB : predecessors(I->getParent()))
        Work.push_back(BB->getTerminator());
  }
  return Reached;
}

/// Alias analysis takes whatever orders memory for a write to all of it.
static bool mayWriteTo(const Instruction &I, const MemoryLocation &Place,
                       BatchAAResults &AA) {
  if (isa<FenceInst, LoadInst>(I))
    return false;
  if (std::optional<MemoryLocation> Written = MemoryLocation::getOrNone(&I))
    return !AA.isNoAlias(*Written, Place);
  // Barriers, which have no address to write to.
  if (isa<IntrinsicInst>(I) &&
      none_of(cast<CallBase>(I).args(), [](const Value *Argument) {
        return !Argument->getType()->isIntegerTy();
      }))
    return false;
  return isModSet(AA.getModRefInfo(&I, Place));
}

bool AcquireGuard::runOnFunction(Function &F) {
  if (none_of(instructions(F), acquires))
    return false;
  InstructionSet AfterAny = spread(F, acquires, true);
  InstructionSet AfterOutside = spread(F, acquiresFromOutside, true);
  InstructionSet Released = spread(F, mayRelease, false);
  Released.remove_if(
      [](const Instruction *I) { return !I->mayWriteToMemory(); });

  BatchAAResults AA(getAnalysis<AAResultsWrapperPass>().getAAResults());
  unsigned NoClobber = F.getContext().getMDKindID("amdgpu.noclobber");
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    if (!isa<LoadInst>(I) || !I.hasMetadata(NoClobber) ||
        !AfterAny.contains(&I))
      continue;
    MemoryLocation Place = MemoryLocation::get(cast<LoadInst>(&I));
    bool MayBeStale = AfterOutside.contains(&I)
                          ? isModSet(AA.getModRefInfoMask(Place))
                          : any_of(Released, [&](const Instruction *Write) {
                              return mayWriteTo(*Write, Place, AA);
                            });
    if (!MayBeStale)
      continue;
    I.setMetadata(NoClobber, nullptr);
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemark("quadrille-acquire-guard", "load-after-acquire",
                                &I)
             << "kept a load after an acquire out of the scalar cache";
    });
    Changed = true;
  }
  return Changed;
}
