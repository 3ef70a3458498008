//===- HideBoundaries.cpp - Put markers into the IR, and take them out ----===//

#include "Boundaries.h"
#include "Parts.h"
#include "quadrille/CallLowering/PackedCallLowering.h"
#include "quadrille/Target/Versions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace quadrille;

namespace {

class HideBoundaries : public FunctionPass {
public:
  static char ID;

  explicit HideBoundaries(bool NativeBFloat)
      : FunctionPass(ID), NativeBFloat(NativeBFloat) {}

  StringRef getPassName() const override {
    return "Quadrille: hide 16-bit boundaries";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    // The IR is whole again before any user of an analysis looks at a call.
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;

private:
  bool needsHiding(const Instruction &I) const;
  void hideCalls(BasicBlock &BB, std::vector<Boundary> &Boundaries) const;

  bool NativeBFloat;
};

} // namespace

char HideBoundaries::ID = 0;

Pass *quadrille::createHideBoundariesPass(bool NativeBFloat) {
  return new HideBoundaries(NativeBFloat);
}

/// Carries the boundaries from the IR pass to the machine pass. It holds one
/// function at a time, unless a module pass runs between the two.
static DenseMap<const Function *, std::vector<Boundary>> &pending() {
  static thread_local DenseMap<const Function *, std::vector<Boundary>> Hidden;
  return Hidden;
}

bool quadrille::isMarked(const Argument &Arg) {
  return !Arg.use_empty() && !Arg.getParent()->hasKernelCallingConv() &&
         has16BitLeaf(*Arg.getType(), Arg.getParent()->getDataLayout());
}

static void addMarker(Boundary &B, ArrayRef<Value *> Values,
                      Instruction &Before) {
  SmallVector<Value *> Operands(Values);
  // Without a type for it, the IRTranslator refuses any call with a bfloat.
  for (Value *&Operand : Operands)
    if (Type *Ty = Operand->getType();
        !TypesHaveKinds && Ty->getScalarType()->isBFloatTy()) {
      Type *Bits = Ty->getWithNewType(Type::getInt16Ty(Ty->getContext()));
      Operand = B.Casts.emplace_back(
          new BitCastInst(Operand, Bits, "", Before.getIterator()));
    }
  B.Marker = CallInst::Create(Intrinsic::getOrInsertDeclaration(
                                  Before.getModule(), Intrinsic::fake_use),
                              Operands, "", Before.getIterator());
  // A swifterror pointer may be passed only as a swifterror argument.
  for (auto [Index, Operand] : enumerate(Operands))
    if (Operand->isSwiftError())
      B.Marker->addParamAttr(Index, Attribute::SwiftError);
  B.Marker->setDebugLoc(Before.getDebugLoc());
  B.Tag = MDNode::getDistinct(Before.getContext(), {});
  B.Marker->setMetadata(LLVMContext::MD_pcsections, B.Tag);
}

/// \p Call may also be an operation on bfloat.
static Boundary hideCall(Instruction &Call) {
  Boundary B;
  B.At = &Call;
  auto *Real = dyn_cast<CallInst>(&Call);
  SmallVector<Value *> Values(Real ? Real->args() : Call.operands());
  if (Real && !isa<IntrinsicInst>(Real))
    Values.push_back(Real->getCalledOperand());
  if (!Call.getType()->isVoidTy()) {
    B.StandIn = new FreezeInst(PoisonValue::get(Call.getType()), "",
                               Call.getIterator());
    Call.replaceAllUsesWith(B.StandIn);
    Values.push_back(B.StandIn);
  }
  addMarker(B, Values, Call);
  B.CallOperands.assign(Call.value_op_begin(), Call.value_op_end());
  Call.removeFromParent();
  Call.dropAllReferences();
  return B;
}

/// Whether the IRTranslator hands \p Call to the target's CallLowering.
static bool followsCallingConvention(const CallInst &Call) {
  if (!isa<IntrinsicInst>(Call))
    return !Call.isInlineAsm();
  return is_contained(
      {Intrinsic::amdgcn_cs_chain, Intrinsic::amdgcn_call_whole_wave},
      Call.getIntrinsicID());
}

bool HideBoundaries::needsHiding(const Instruction &I) const {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !followsCallingConvention(*Call))
    return NativeBFloat && isNativeBFloat(I);
  auto Has16Bits = [&](const Value *V) {
    return has16BitLeaf(*V->getType(), I.getDataLayout());
  };
  // PackedCallLowering also mends the place of scalar arguments.
  return Has16Bits(Call) || any_of(Call->args(), Has16Bits) ||
         (mayMisplaceScalarArguments(Call->getCallingConv()) &&
          any_of(seq(Call->arg_size()), [&](unsigned Index) {
            return Call->paramHasAttr(Index, Attribute::InReg);
          }));
}

static void suspendTailCall(CallInst &Call, Boundary &B) {
  B.TailCalls.emplace_back(&Call, Call.getTailCallKind());
  Call.setTailCallKind(CallInst::TCK_None);
}

void HideBoundaries::hideCalls(BasicBlock &BB,
                               std::vector<Boundary> &Boundaries) const {
  SmallVector<CallInst *> TailCalls;
  for (Instruction &I : make_early_inc_range(BB)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (needsHiding(I)) {
      Boundaries.push_back(hideCall(I));
      // LLVM looks past a marker for the return, and would make an earlier call
      // the function's last.
      for (CallInst *Earlier : std::exchange(TailCalls, {}))
        suspendTailCall(*Earlier, Boundaries.back());
    } else if (Call && Call->isTailCall() && followsCallingConvention(*Call)) {
      TailCalls.push_back(Call);
    }
  }
}

static Boundary markReturn(ReturnInst &Ret) {
  Boundary B;
  B.At = &Ret;
  // The marker may not come between a musttail call and the return. Such a call
  // is to an intrinsic, since hideCalls() has taken out any other.
  if (CallInst *MustTail = Ret.getParent()->getTerminatingMustTailCall())
    suspendTailCall(*MustTail, B);
  addMarker(B, Ret.getReturnValue(), Ret);
  return B;
}

// STOCK-FAULT(swifterror-slot): The IRTranslator gives a swifterror slot no
// address, even on a target like this one that treats it as plain memory.
static bool makeSwiftErrorSlotsPlain(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Slot = dyn_cast<AllocaInst>(&I);
    if (!Slot || !Slot->isSwiftError())
      continue;
    Slot->setSwiftError(false);
    for (const Use &U : Slot->uses())
      if (auto *Call = dyn_cast<CallBase>(U.getUser()))
        Call->removeParamAttr(U.getOperandNo(), Attribute::SwiftError);
    Changed = true;
  }
  return Changed;
}

bool HideBoundaries::runOnFunction(Function &F) {
  bool Changed = makeSwiftErrorSlotsPlain(F);
  std::vector<Boundary> Boundaries;
  // The marker for the arguments goes at the very top, where no tail call can
  // make the IRTranslator drop it.
  SmallVector<Value *> Arguments(
      make_pointer_range(make_filter_range(F.args(), isMarked)));
  if (!Arguments.empty())
    addMarker(Boundaries.emplace_back(), Arguments, F.getEntryBlock().front());

  bool Returns16Bits = has16BitLeaf(*F.getReturnType(), F.getDataLayout());
  for (BasicBlock &BB : F) {
    hideCalls(BB, Boundaries);
    // After llvm.experimental.deoptimize, the return is never reached.
    auto *Ret = dyn_cast<ReturnInst>(BB.getTerminator());
    if (Ret && Returns16Bits && !BB.getTerminatingDeoptimizeCall())
      Boundaries.push_back(markReturn(*Ret));
  }
  pending().erase(&F);
  if (Boundaries.empty())
    return Changed;
  pending()[&F] = std::move(Boundaries);
  return true;
}

std::vector<Boundary> quadrille::restoreBoundaries(const Function &F) {
  auto Found = pending().find(&F);
  if (Found == pending().end())
    return {};
  std::vector<Boundary> Boundaries = std::move(Found->second);
  pending().erase(Found);

  // First all operands, since one call's may be another's stand-in.
  for (Boundary &B : Boundaries)
    for (auto [Index, Operand] : enumerate(B.CallOperands))
      B.At->setOperand(Index, Operand);
  Function *FakeUse = Boundaries.front().Marker->getCalledFunction();
  for (Boundary &B : Boundaries) {
    if (!B.CallOperands.empty())
      B.At->insertBefore(B.Marker->getIterator());
    B.Marker->eraseFromParent();
    for (Instruction *Cast : B.Casts)
      Cast->eraseFromParent();
    for (auto [Call, Kind] : B.TailCalls)
      Call->setTailCallKind(Kind);
    if (B.StandIn) {
      B.StandIn->replaceAllUsesWith(B.At);
      B.StandIn->eraseFromParent();
    }
  }
  if (FakeUse->use_empty())
    FakeUse->eraseFromParent();
  return Boundaries;
}
