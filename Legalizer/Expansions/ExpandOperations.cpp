//===- ExpandOperations.cpp - The pass that runs the expansions -----------===//

#include "Expansions.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Tokens.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace quadrille;

namespace {

class ExpandOperations : public FunctionPass {
public:
  static char ID;

  ExpandOperations() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "Quadrille expansions"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char ExpandOperations::ID = 0;

Pass *quadrille::createExpandOperationsPass() { return new ExpandOperations(); }

// STOCK-FAULT(wrapping-buffer-atomic): atomic-expand leaves these to the
// lowering of buffer pointers, which aborts on them.
static bool expandWrappingAtomic(AtomicRMWInst &Update) {
  if (Update.getPointerAddressSpace() != AMDGPUAS::BUFFER_FAT_POINTER ||
      !is_contained({AtomicRMWInst::UIncWrap, AtomicRMWInst::UDecWrap},
                    Update.getOperation()))
    return false;
  BasicBlock *Before = Update.getParent();
  BasicBlock *Loop = Before->splitBasicBlock(&Update, "wrap");
  BasicBlock *After = Loop->splitBasicBlock(&Update, "wrapped");
  Loop->getTerminator()->eraseFromParent();
  IRBuilder<> B(Loop);
  B.SetCurrentDebugLocation(Update.getDebugLoc());

  // The first swap expects zero, and returns what is there.
  PHINode *Old = B.CreatePHI(Update.getType(), 2);
  AtomicCmpXchgInst *Swap = B.CreateAtomicCmpXchg(
      Update.getPointerOperand(), Old,
      buildAtomicRMWValue(Update.getOperation(), B, Old,
                          Update.getValOperand()),
      Update.getAlign(), Update.getOrdering(),
      AtomicCmpXchgInst::getStrongestFailureOrdering(Update.getOrdering()),
      Update.getSyncScopeID());
  Swap->setVolatile(Update.isVolatile());
  Swap->copyMetadata(Update);
  Old->addIncoming(Constant::getNullValue(Update.getType()), Before);
  Old->addIncoming(B.CreateExtractValue(Swap, 0), Loop);
  B.CreateCondBr(B.CreateExtractValue(Swap, 1), After, Loop);
  return replaceInstruction(Update, Old);
}

static bool callInstead(IntrinsicInst &Call, Intrinsic::ID ID,
                        ArrayRef<Value *> Arguments) {
  IRBuilder<> B(&Call);
  auto *New = cast<CallInst>(B.CreateIntrinsic(B.getVoidTy(), ID, Arguments));
  if (!Arguments.empty())
    New->setAttributes(Call.getAttributes());
  return replaceInstruction(Call, nullptr);
}

static bool expand(Instruction &I, const TargetSubtargetInfo &STI) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return expandWrappingAtomic(*Update);
  if (I.getOpcode() == Instruction::SRem)
    return expandRemainder(cast<BinaryOperator>(I));
  if (auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&I))
    return expandStrictOperation(*Strict, STI);
  if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm())
    return expandAssemblyOperands(*Call);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::get_fpmode:
  case Intrinsic::get_rounding:
  case Intrinsic::set_rounding:
    return expandModeAccess(*Call);
  case Intrinsic::frexp:
    return expandExponentType(*Call);
  case Intrinsic::sdiv_fix:
  case Intrinsic::sdiv_fix_sat:
  case Intrinsic::udiv_fix:
  case Intrinsic::udiv_fix_sat:
    return expandFixedPointDivision(*Call);
  case Intrinsic::experimental_vector_compress:
    return expandCompress(*Call);
  // The target has no library, so every memset is inline.
  case Intrinsic::memset_inline:
    return callInstead(*Call, Intrinsic::memset,
                       SmallVector<Value *>(Call->args()));
  // A trap handler has no place for the kind of the failed check.
  case Intrinsic::ubsantrap:
    return callInstead(*Call, Intrinsic::trap, {});
  default:
    return false;
  }
}

bool ExpandOperations::runOnFunction(Function &F) {
  const TargetSubtargetInfo &STI =
      *getAnalysis<TargetPassConfig>().getTM<TargetMachine>().getSubtargetImpl(
          F);
  SmallVector<Instruction *> Candidates;
  for (Instruction &I : instructions(F))
    if (isa<CallInst, AtomicRMWInst>(I) || I.getOpcode() == Instruction::SRem)
      Candidates.push_back(&I);
  bool Changed = false;
  for (Instruction *I : Candidates)
    Changed |= expand(*I, STI);
  if (Changed)
    addMissingTokens(F);
  return Changed;
}
