//===- ExpandBFloatAtomics.cpp - Atomic arithmetic on bfloat --------------===//
//
// In MIR a pair of bfloats looks like a pair of halves, so the selector cannot
// pick the bfloat atomics. Each becomes a loop around a compare-and-swap,
// unless the processor has it and quadrille-hide-boundaries will take it.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

namespace {

class ExpandBFloatAtomics : public FunctionPass {
public:
  static char ID;

  explicit ExpandBFloatAtomics(bool KeepNative)
      : FunctionPass(ID), KeepNative(KeepNative) {}

  StringRef getPassName() const override { return "Quadrille bfloat atomics"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    if (KeepNative)
      AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override;

private:
  bool staysNative(const Instruction &Add) const;

  bool KeepNative;
};

} // namespace

char ExpandBFloatAtomics::ID = 0;

Pass *quadrille::createExpandBFloatAtomicsPass(bool KeepNative) {
  return new ExpandBFloatAtomics(KeepNative);
}

/// The compare-and-swap that goes with \p I, if that is a buffer's atomic add.
static Intrinsic::ID findBufferSwap(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::amdgcn_raw_buffer_atomic_fadd:
    return Intrinsic::amdgcn_raw_buffer_atomic_cmpswap;
  case Intrinsic::amdgcn_raw_ptr_buffer_atomic_fadd:
    return Intrinsic::amdgcn_raw_ptr_buffer_atomic_cmpswap;
  case Intrinsic::amdgcn_struct_buffer_atomic_fadd:
    return Intrinsic::amdgcn_struct_buffer_atomic_cmpswap;
  case Intrinsic::amdgcn_struct_ptr_buffer_atomic_fadd:
    return Intrinsic::amdgcn_struct_ptr_buffer_atomic_cmpswap;
  default:
    return Intrinsic::not_intrinsic;
  }
}

static bool isBFloatPairAdd(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return I.getType()->getScalarType()->isBFloatTy() &&
         I.getType()->getPrimitiveSizeInBits() == 32 &&
         (Update ? Update->getOperation() == AtomicRMWInst::FAdd
                 : findBufferSwap(I));
}

/// Returns what was in memory.
static Value *buildSwap(Instruction &Add, Value *Expected, Value *New,
                        IRBuilder<> &B) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&Add)) {
    AtomicCmpXchgInst *Swap = B.CreateAtomicCmpXchg(
        Update->getPointerOperand(), Expected, New, Update->getAlign(),
        Update->getOrdering(),
        AtomicCmpXchgInst::getStrongestFailureOrdering(Update->getOrdering()),
        Update->getSyncScopeID());
    Swap->setVolatile(Update->isVolatile());
    Swap->copyMetadata(Add);
    return B.CreateExtractValue(Swap, 0);
  }
  SmallVector<Value *> Arguments = {New, Expected};
  append_range(Arguments, drop_begin(cast<CallInst>(Add).args()));
  return B.CreateIntrinsic(B.getInt32Ty(), findBufferSwap(Add), Arguments);
}

static void expand(Instruction &Add) {
  BasicBlock *Before = Add.getParent();
  BasicBlock *Loop = Before->splitBasicBlock(&Add, "bfloat.add");
  BasicBlock *After = Loop->splitBasicBlock(&Add, "bfloat.added");
  Loop->getTerminator()->eraseFromParent();
  IRBuilder<> B(Loop);
  B.SetCurrentDebugLocation(Add.getDebugLoc());

  // There is no load. The first swap expects zero, and returns what is there.
  PHINode *Expected = B.CreatePHI(B.getInt32Ty(), 2);
  Value *Old = B.CreateBitCast(Expected, Add.getType());
  Value *Sum =
      B.CreateFAdd(Old, Add.getOperand(isa<AtomicRMWInst>(Add) ? 1 : 0));
  Value *Found =
      buildSwap(Add, Expected, B.CreateBitCast(Sum, B.getInt32Ty()), B);
  Expected->addIncoming(B.getInt32(0), Before);
  Expected->addIncoming(Found, Loop);
  Value *Retry = B.CreateICmpNE(Found, Expected);
  // A helper lane's swap never happens, so it would never stop trying.
  if (Add.getFunction()->getCallingConv() == CallingConv::AMDGPU_PS)
    Retry = B.CreateLogicalAnd(
        B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {}), Retry);
  B.CreateCondBr(Retry, Loop, After);
  Add.replaceAllUsesWith(Old);
  Add.eraseFromParent();
}

bool ExpandBFloatAtomics::staysNative(const Instruction &Add) const {
  if (!KeepNative)
    return false;
  // atomic-expand has left only those that the processor has.
  return isa<AtomicRMWInst>(Add) ||
         hasFeature(*getAnalysis<TargetPassConfig>()
                         .getTM<TargetMachine>()
                         .getSubtargetImpl(*Add.getFunction()),
                    Feature::BufferBFloatAtomic);
}

bool ExpandBFloatAtomics::runOnFunction(Function &F) {
  auto Adds = to_vector(
      make_pointer_range(make_filter_range(instructions(F), isBFloatPairAdd)));
  erase_if(Adds, [&](const Instruction *Add) { return staysNative(*Add); });
  for (Instruction *Add : Adds)
    expand(*Add);
  return !Adds.empty();
}
