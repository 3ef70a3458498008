//===- HoistJoinLoads.cpp - Issue the loads of a join ahead of its if -----===//
//
// The scheduler works within a block. So a load that follows an if goes out
// only when the loads for the condition and inside the if have come back,
// although it needs neither. This moves it ahead of the branch.
//
// Nothing is speculated: the same lanes run the same loads, on the same memory.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

/// The most instructions between a branch and its join, or in the join, that
/// are looked at.
static constexpr unsigned SearchBudget = 512;
/// The most instructions that move with a load.
static constexpr unsigned MaxSlice = 32;
/// The most dwords that are loaded ahead of one block. Each takes a VGPR.
static constexpr unsigned MaxDwords = 16;

namespace {

/// What lies between a branch and the first block that all its lanes get to.
struct Region {
  BasicBlock *Join = nullptr;
  SmallPtrSet<const BasicBlock *, 8> Blocks;
};

class HoistJoinLoads : public FunctionPass {
public:
  static inline char ID;

  HoistJoinLoads() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: hoist the loads of a join";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

/// Whether \p I reads through the vector cache, and promises no order.
static bool isPlainSlowLoad(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() &&
           !Load->hasMetadata(LLVMContext::MD_nontemporal) &&
           Load->getPointerAddressSpace() == AMDGPUAS::GLOBAL_ADDRESS;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  // The regions of convergence tokens have to stay nested.
  if (!Call || Call->mayHaveSideEffects() || Call->arg_empty() ||
      Call->hasOperandBundles())
    return false;
  StringRef Name = Call->getCalledFunction()->getName();
  // The cache policy comes last, and says whether the load is volatile.
  const auto *Policy =
      dyn_cast<ConstantInt>(Call->getArgOperand(Call->arg_size() - 1));
  return Policy && Policy->isZero() && Name.consume_front("llvm.amdgcn.") &&
         (Name.starts_with("image.") || Name.starts_with("raw.") ||
          Name.starts_with("struct."));
}

/// Whether \p I may write, end a lane or not return.
static bool isObstacle(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return I.mayHaveSideEffects() || I.isAtomic() ||
         (Call && !isa<IntrinsicInst>(Call));
}

/// Has no join unless every path from \p Head gets there, without a loop or an
/// obstacle, and no other path does. A block is taken once all edges into it
/// have been.
static Region findRegion(BasicBlock &Head) {
  Region R;
  SmallDenseMap<BasicBlock *, unsigned, 8> EdgesTaken;
  SmallVector<BasicBlock *, 8> Ready = {&Head};
  unsigned Budget = SearchBudget;
  while (!Ready.empty()) {
    BasicBlock *BB = Ready.pop_back_val();
    if (BB != &Head) {
      if (Ready.empty() && EdgesTaken.empty()) {
        R.Join = BB;
        break;
      }
      for (const Instruction &I : *BB)
        if (!--Budget || isObstacle(I))
          return R;
      R.Blocks.insert(BB);
    }
    if (succ_empty(BB) || isa<CallBase>(BB->getTerminator()))
      break;
    for (BasicBlock *Next : successors(BB)) {
      if (Next == &Head)
        return R;
      if (Next->hasNPredecessors(++EdgesTaken[Next])) {
        EdgesTaken.erase(Next);
        Ready.push_back(Next);
      }
    }
  }
  return R;
}

/// Whether \p I only computes, from its operands and from constant memory.
static bool mayGoWithLoad(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() &&
           AMDGPU::isConstantAddressSpace(Load->getPointerAddressSpace());
  const auto *Call = dyn_cast<CallBase>(&I);
  return !isa<PHINode, AllocaInst>(I) && !I.mayReadFromMemory() &&
         !isPlainSlowLoad(I) && !(Call && Call->isConvergent());
}

/// Finds \p Load and what it needs from the join, in their order. Returns false
/// if some of that cannot move.
static bool findSlice(Instruction &Load, const Region &R,
                      SmallVectorImpl<Instruction *> &Slice) {
  Slice.push_back(&Load);
  for (unsigned Next = 0; Next != Slice.size(); ++Next)
    for (Value *Operand : Slice[Next]->operand_values()) {
      auto *Def = dyn_cast<Instruction>(Operand);
      if (!Def || is_contained(Slice, Def))
        continue;
      if (R.Blocks.contains(Def->getParent()))
        return false;
      if (Def->getParent() != R.Join)
        continue;
      if (!mayGoWithLoad(*Def) || Slice.size() == MaxSlice)
        return false;
      Slice.push_back(Def);
    }
  sort(Slice, [](Instruction *A, Instruction *B) { return A->comesBefore(B); });
  return true;
}

/// For each block, the dwords that have been hoisted across it.
using Burdens = DenseMap<const BasicBlock *, unsigned>;

static bool hoistFromJoin(BasicBlock &Head, Burdens &Carried) {
  Region R = findRegion(Head);
  if (!R.Join)
    return false;
  // Each is a load, last, and what it needs.
  SmallVector<SmallVector<Instruction *>, 4> Slices;
  unsigned Dwords = 0, Earlier = 0, Budget = SearchBudget;
  for (const BasicBlock *BB : R.Blocks)
    Earlier = std::max(Earlier, Carried.lookup(BB));
  for (Instruction &I : *R.Join) {
    if (!--Budget || isObstacle(I))
      break;
    SmallVector<Instruction *> Slice;
    if (!isPlainSlowLoad(I) || !findSlice(I, R, Slice))
      continue;
    // If only some went, the join would wait just as long for the others.
    Dwords += divideCeil(I.getDataLayout().getTypeStoreSize(I.getType()), 4);
    if (Earlier + Dwords > MaxDwords)
      return false;
    Slices.push_back(std::move(Slice));
  }
  for (const BasicBlock *BB : R.Blocks)
    Carried[BB] += Dwords;
  for (ArrayRef<Instruction *> Slice : Slices) {
    OptimizationRemarkEmitter(Head.getParent(), nullptr).emit([&] {
      return OptimizationRemark("quadrille-hoist-join-loads",
                                "hoist-join-loads", Slice.back())
             << "issued a load ahead of the branch that it followed";
    });
    for (Instruction *Part : Slice)
      if (Part->getParent() == R.Join) {
        Part->moveBefore(Head.getTerminator()->getIterator());
        Part->updateLocationAfterHoist();
      }
  }
  return !Slices.empty();
}

bool HoistJoinLoads::runOnFunction(Function &F) {
  // Nothing here knows how many registers are to spare under a limit.
  if (skipFunction(F) || F.hasFnAttribute("amdgpu-num-vgpr"))
    return false;
  Burdens Carried;
  bool Changed = false;
  for (BasicBlock &BB : F)
    if (succ_size(&BB) > 1)
      Changed |= hoistFromJoin(BB, Carried);
  return Changed;
}

Pass *quadrille::createHoistJoinLoadsPass() { return new HoistJoinLoads(); }
