//===- GarbageShadow.cpp - Which lanes do have garbage --------------------===//

#include "GarbageShadow.h"
#include "Calls/Callee.h"
#include "Calls/Traits.h"
#include "Screen.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace quadrille;
using namespace quadrille::wqm;

/// Code that keeps helpers from an atomic itself, as the atomic optimizer's
/// does, hands them some other value. That is no better than garbage, and nor
/// is what they read from LDS, where they may have skipped a store.
static bool differsInHelpers(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return is_contained({AMDGPUAS::LOCAL_ADDRESS, AMDGPUAS::FLAT_ADDRESS},
                        Load->getPointerAddressSpace());
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return isSkippedByHelpers(I) ||
         (Call &&
          is_contained({Intrinsic::amdgcn_live_mask, Intrinsic::amdgcn_ps_live},
                       Call->getIntrinsicID()));
}

bool wqm::isFixedPermute(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained(
                     {Intrinsic::amdgcn_ds_swizzle, Intrinsic::amdgcn_mov_dpp,
                      Intrinsic::amdgcn_mov_dpp8, Intrinsic::amdgcn_update_dpp},
                     Call->getIntrinsicID());
}

static bool isDemote(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::amdgcn_wqm_demote;
}

namespace {

class ShadowBuilder {
public:
  ShadowBuilder(Function &F, ArrayRef<Instruction *> Readers)
      : F(F), Flow(F, differsInHelpers), B(F.getContext()),
        Readers(from_range, Readers) {}

  SmallVector<Value *> run();

private:
  bool isOpaque(Instruction &I) const;
  void findNeeded();
  Value *shadowOf(const Use &U);
  Value *shadowOfOperands(const Instruction &I);
  Value *shadowOfLogic(const Instruction &I);
  Value *shadowOfPermute(const IntrinsicInst &Permute);
  Value *either(Value *X, Value *Y);
  Value *orAstray(Value *Shadow);
  void buildShadow(Instruction &I);
  void fillPhi(const PHINode &Phi);

  Function &F;
  const GarbageFlow Flow;
  IRBuilder<> B;
  const SetVector<Instruction *> Readers;
  /// A helper may have the result of an atomic: its own from before a demote,
  /// or that of a neighbour.
  bool ReadsLiveResults = false;
  SetVector<Instruction *> Needed;
  DenseMap<const Value *, Value *> Shadows;
  /// Set in a lane that has branched on garbage.
  AllocaInst *IsAstray = nullptr;
};

} // namespace

static bool callsForHelpers(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return asksForHelpers(I) || (Call && Call->hasFnAttr(TakesDerivativesAttr));
}

bool wqm::mayMeetGarbage(const Function &F) {
  return any_of(instructions(F), isSkippedByHelpers) &&
         (F.hasFnAttribute("amdgpu-ps-wqm-outputs") ||
          any_of(instructions(F), callsForHelpers));
}

bool wqm::reachesHelperWork(const Function &F, const GarbageFlow &Flow) {
  bool ReturnsInWQM = F.hasFnAttribute("amdgpu-ps-wqm-outputs") ||
                      isCallableCC(F.getCallingConv());
  return any_of(instructions(F), [&](const Instruction &I) {
    return (callsForHelpers(I) || (ReturnsInWQM && isa<ReturnInst>(I))) &&
           Flow.affects(I);
  });
}

/// Whether \p I may give garbage for sound operands. What reads other lanes may
/// get it from any of them, and a load that garbage may reach can end up exact.
/// A sample gives a true texel even so, at worst of another level.
bool ShadowBuilder::isOpaque(Instruction &I) const {
  if (Flow.isSource(I))
    return true;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (isa<LoadInst>(I) || (Call && ImageIntrinsic::get(Call->getIntrinsicID())))
    return needsScreen(I, Flow) && !Readers.contains(&I);
  return I.mayReadFromMemory() ||
         (Call && Call->isConvergent() && !isFixedPermute(I));
}

void ShadowBuilder::findNeeded() {
  auto NeedOperands = [&](const Instruction &I) {
    for (const Use &U : I.operands())
      if (auto *Def = dyn_cast<Instruction>(U); Def && Flow.reaches(U))
        Needed.insert(Def);
  };
  for (const Instruction *Reader : Readers)
    NeedOperands(*Reader);
  for (BasicBlock &BB : F)
    if (succ_size(&BB) > 1)
      Needed.insert(BB.getTerminator());
  for (size_t Next = 0; Next != Needed.size(); ++Next)
    if (!isOpaque(*Needed[Next]))
      NeedOperands(*Needed[Next]);
}

/// Folds constants, so that what is garbage in every helper shows as such.
Value *ShadowBuilder::either(Value *X, Value *Y) {
  if (X == B.getTrue() || Y == B.getFalse())
    return X;
  return Y == B.getTrue() || X == B.getFalse() ? Y : B.CreateOr(X, Y);
}

Value *ShadowBuilder::orAstray(Value *Shadow) {
  return either(Shadow, B.CreateLoad(B.getInt1Ty(), IsAstray));
}

Value *ShadowBuilder::shadowOf(const Use &U) {
  const auto *Def = dyn_cast<Instruction>(U);
  if (!Def || !Flow.reaches(U))
    return B.getFalse();
  // Only code that is never reached has none by now.
  Value *Shadow = Shadows.lookup_or(Def, B.getTrue());
  // A lane that is astray may leave a loop with the value of another round.
  return Def->getParent() != B.GetInsertBlock() &&
                 Flow.isSteered(*Def->getParent())
             ? orAstray(Shadow)
             : Shadow;
}

Value *ShadowBuilder::shadowOfOperands(const Instruction &I) {
  Value *Any = B.getFalse();
  for (const Use &U : I.operands())
    Any = either(Any, shadowOf(U));
  return Any;
}

/// One sound input may settle an AND or an OR.
Value *ShadowBuilder::shadowOfLogic(const Instruction &I) {
  Value *Shadow = shadowOfOperands(I);
  for (const Use &Input : I.operands()) {
    Value *Bit = B.CreateFreeze(Input);
    Value *LeavesOpen =
        I.getOpcode() == Instruction::And ? Bit : B.CreateNot(Bit);
    Shadow = B.CreateAnd(Shadow, either(shadowOf(Input), LeavesOpen));
  }
  return Shadow;
}

/// A one goes the way of each sound value. A lane whose source is elsewhere, as
/// garbage may have sent it, gets a zero.
Value *ShadowBuilder::shadowOfPermute(const IntrinsicInst &Permute) {
  Intrinsic::ID ID = Permute.getIntrinsicID();
  auto Inputs = drop_begin(Permute.args(), ID == Intrinsic::amdgcn_update_dpp);
  SmallVector<Value *, 6> Args(Inputs);
  Args[0] =
      B.CreateZExt(B.CreateNot(shadowOf(*Inputs.begin())), B.getInt32Ty());
  if (ID == Intrinsic::amdgcn_mov_dpp || ID == Intrinsic::amdgcn_update_dpp) {
    ID = Intrinsic::amdgcn_update_dpp;
    Args.insert(Args.begin(), B.getInt32(0));
  }
  return B.CreateIsNull(B.CreateIntrinsic(B.getInt32Ty(), ID, Args));
}

void ShadowBuilder::buildShadow(Instruction &I) {
  B.SetInsertPoint(&I);
  Value *Shadow;
  auto *Select = dyn_cast<SelectInst>(&I);
  if (isa<PHINode>(I)) {
    Shadow = B.CreatePHI(B.getInt1Ty(), I.getNumOperands());
  } else if (ReadsLiveResults && givesAtomicResult(I)) {
    Shadow = B.CreateNot(B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {}));
  } else if (match(&I, m_Intrinsic<Intrinsic::amdgcn_readfirstlane>())) {
    // It is exact, so it reads a live lane if there is one.
    Shadow = B.CreateIsNull(
        B.CreateIntrinsic(B.getInt64Ty(), Intrinsic::amdgcn_ballot,
                          B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {})));
  } else if (isOpaque(I)) {
    Shadow = B.getTrue();
  } else if (isFixedPermute(I)) {
    Shadow = shadowOfPermute(cast<IntrinsicInst>(I));
  } else if (Select && !Select->getCondition()->getType()->isVectorTy()) {
    Value *IfTrue = shadowOf(I.getOperandUse(1));
    Value *IfFalse = shadowOf(I.getOperandUse(2));
    Value *Chosen =
        B.CreateSelect(B.CreateFreeze(Select->getCondition()), IfTrue, IfFalse);
    Shadow = either(Chosen, shadowOf(I.getOperandUse(0)));
  } else if (I.getType()->isIntegerTy(1) &&
             is_contained({Instruction::And, Instruction::Or}, I.getOpcode())) {
    Shadow = shadowOfLogic(I);
  } else {
    Shadow = shadowOfOperands(I);
  }
  if (I.isTerminator())
    B.CreateStore(orAstray(Shadow), IsAstray);
  else
    Shadows[&I] = Shadow;
}

void ShadowBuilder::fillPhi(const PHINode &Phi) {
  auto &Shadow = cast<PHINode>(*Shadows.at(&Phi));
  // A block may be listed twice, and then needs the same value.
  SmallDenseMap<BasicBlock *, Value *> ByBlock;
  for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Value *&Incoming = ByBlock[From];
    if (!Incoming) {
      B.SetInsertPoint(From->getTerminator());
      Incoming = shadowOf(Input);
      if (Flow.affects(*From->getTerminator()))
        Incoming = orAstray(Incoming);
    }
    Shadow.addIncoming(Incoming, From);
  }
}

SmallVector<Value *> ShadowBuilder::run() {
  findNeeded();
  ReadsLiveResults = any_of(instructions(F), isDemote) ||
                     any_of(make_pointee_range(Needed), isFixedPermute);
  B.SetInsertPointPastAllocas(&F);
  IsAstray = B.CreateAlloca(B.getInt1Ty());
  B.CreateStore(B.getFalse(), IsAstray);

  SmallVector<const PHINode *> Phis;
  for (BasicBlock *BB : ReversePostOrderTraversal(&F))
    for (Instruction &I : *BB) {
      if (!Needed.contains(&I))
        continue;
      buildShadow(I);
      if (auto *Phi = dyn_cast<PHINode>(&I))
        Phis.push_back(Phi);
    }
  SmallVector<WeakTrackingVH> Results;
  for (Instruction *Reader : Readers) {
    B.SetInsertPoint(Reader);
    Results.push_back(shadowOfOperands(*Reader));
  }
  for (const PHINode *Phi : Phis)
    fillPhi(*Phi);

  DominatorTree Tree(F);
  PromoteMemToReg(IsAstray, Tree);
  return to_vector_of<Value *>(Results);
}

SmallVector<Value *> wqm::buildShadows(ArrayRef<Instruction *> Readers) {
  if (Readers.empty())
    return {};
  return ShadowBuilder(*Readers.front()->getFunction(), Readers).run();
}
