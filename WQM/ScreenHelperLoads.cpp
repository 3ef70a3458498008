//===- ScreenHelperLoads.cpp - Let helpers load from a sound address ------===//
//
// A load from an address that may be garbage in a helper lane could fault, so
// it runs in live lanes only. But a helper whose own address is sound may need
// the result for a derivative. This pass keeps the other helpers from such a
// load, and marks it as safe in WQM.
//
//===----------------------------------------------------------------------===//

#include "Calls/Traits.h"
#include "GarbageShadow.h"
#include "Screen.h"
#include "quadrille/Target/Tokens.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

class ScreenHelperLoads : public FunctionPass {
public:
  static char ID;

  ScreenHelperLoads() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: screen loads for helper lanes";
  }
  bool runOnFunction(Function &F) override;
};

} // namespace

char ScreenHelperLoads::ID = 0;

Pass *quadrille::createScreenHelperLoadsPass() {
  return new ScreenHelperLoads();
}

/// Helpers do get the results of a lane read, and of a call or a load from the
/// stack if they need them. A shadow takes those for garbage.
static bool mayBeSoundAfterAll(const Instruction &I, const GarbageFlow &Flow) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Flow.isSource(I))
    return !givesAtomicResult(I);
  return Call && Call->isConvergent() && !asksForHelpers(I) &&
         !isFixedPermute(I) && Flow.affects(I);
}

using InstrTest = function_ref<bool(const Instruction &)>;

/// What is computed from one of \p Starts, by a way that has none of \p Stops.
static SetVector<const Value *> followUsers(const Function &F, InstrTest Starts,
                                            InstrTest Stops = nullptr) {
  SetVector<const Value *> Found;
  for (const Instruction &I : instructions(F))
    if (Starts(I))
      Found.insert(&I);
  for (size_t Next = 0; Next != Found.size(); ++Next)
    for (const User *Reader : Found[Next]->users())
      if (!Stops || !Stops(*cast<Instruction>(Reader)))
        Found.insert(Reader);
  return Found;
}

static void screen(Instruction &Load, Value *HasGarbage) {
  IRBuilder<> B(&Load);
  Value *MayLoad =
      B.CreateOr(B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {}),
                 B.CreateNot(HasGarbage));
  // The descriptor differs between lanes anyway, and a null one reads nothing.
  auto IsPlainPointer = [](const Value *Operand) {
    return Operand->getType()->isPointerTy() &&
           Operand->getType()->getPointerAddressSpace() !=
               AMDGPUAS::BUFFER_RESOURCE;
  };
  auto Operands = make_filter_range(Load.operands(), isAddressOrDescriptor);
  bool NeedsBranch = any_of(Operands, IsPlainPointer);
  for (Use &Operand : Operands) {
    Value *Null = Constant::getNullValue(Operand->getType());
    Operand.set(markScreened(
        NeedsBranch ? Operand.get() : B.CreateSelect(MayLoad, Operand, Null),
        B));
  }
  if (!NeedsBranch)
    return;
  BasicBlock *Before = Load.getParent();
  Instruction *End =
      SplitBlockAndInsertIfThen(MayLoad, &Load, /*Unreachable=*/false);
  B.SetInsertPoint(&Load);
  PHINode *Result = B.CreatePHI(Load.getType(), 2);
  Load.replaceAllUsesWith(Result);
  Load.moveBefore(End->getIterator());
  Result->addIncoming(&Load, End->getParent());
  Result->addIncoming(Constant::getNullValue(Load.getType()), Before);
}

/// Garbage in a helper's bit would spoil a vote for all lanes. The compare
/// ahead of it would have to be exact, and then fail its other readers in
/// helpers.
static bool keepHelpersFromVotes(Function &F, const GarbageFlow &Flow) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Vote = dyn_cast<IntrinsicInst>(&I);
    if (!Vote ||
        !is_contained({Intrinsic::amdgcn_ballot, Intrinsic::amdgcn_wqm_vote},
                      Vote->getIntrinsicID()) ||
        !Flow.reaches(Vote->getArgOperandUse(0)))
      continue;
    IRBuilder<> B(Vote);
    Vote->setArgOperand(
        0, B.CreateAnd(Vote->getArgOperand(0),
                       B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {})));
    Changed = true;
  }
  return Changed;
}

bool ScreenHelperLoads::runOnFunction(Function &F) {
  if (!isPixelShader(F) || !mayMeetGarbage(F))
    return false;
  GarbageFlow Garbage(F, isSkippedByHelpers);
  if (!reachesHelperWork(F, Garbage))
    return false;

  // A screen would keep helpers from a load that they can run as it is. That
  // loses nothing only where an atomic makes the load exact anyway.
  auto IsUnsure = [&](const Instruction &I) {
    return mayBeSoundAfterAll(I, Garbage);
  };
  SetVector<const Value *> Unsure = followUsers(F, IsUnsure);
  SetVector<const Value *> Spoiled =
      followUsers(F, givesAtomicResult, IsUnsure);
  auto IsSpoiled = [&](const Value *Operand) {
    return isAddressOrDescriptor(Operand) && Spoiled.contains(Operand);
  };

  SmallVector<Instruction *> Loads;
  for (Instruction &I : instructions(F))
    if (!I.use_empty() && needsScreen(I, Garbage) &&
        (!Unsure.contains(&I) ||
         (!IsUnsure(I) && any_of(I.operand_values(), IsSpoiled))))
      Loads.push_back(&I);
  bool HasVotes = keepHelpersFromVotes(F, Garbage);
  for (auto [Load, Shadow] : zip(Loads, buildShadows(Loads)))
    if (Shadow != ConstantInt::getTrue(F.getContext()))
      screen(*Load, Shadow);
  addMissingTokens(F);
  return HasVotes || !Loads.empty();
}
