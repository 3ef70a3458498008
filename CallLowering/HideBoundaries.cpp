//===- HideBoundaries.cpp - Put markers into the IR, and take them out ----===//

#include "Boundaries.h"
#include "Parts.h"
#include "quadrille/CallLowering/PackedCallLowering.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace quadrille;

namespace {

class HideBoundaries : public FunctionPass {
public:
  static char ID;

  HideBoundaries() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: hide 16-bit boundaries";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    // The IR is whole again before any user of an analysis looks at a call.
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
};

/// From the IR pass to the machine pass. Both run on one function, in one
/// thread, before either runs on the next.
struct Handover {
  const Function *F = nullptr;
  std::vector<Boundary> Boundaries;
};

} // namespace

char HideBoundaries::ID = 0;

Pass *quadrille::createHideBoundariesPass() { return new HideBoundaries(); }

static Handover &pending() {
  static thread_local Handover State;
  return State;
}

bool quadrille::isMarked(const Argument &Arg) {
  return !Arg.use_empty() && !Arg.getParent()->hasKernelCallingConv() &&
         has16BitLeaf(*Arg.getType(), Arg.getParent()->getDataLayout());
}

static void addMarker(Boundary &B, ArrayRef<Value *> Values,
                      Instruction &Before) {
  SmallVector<Value *> Operands(Values);
  // The IRTranslator refuses any call with a bfloat operand.
  for (Value *&Operand : Operands)
    if (Type *Ty = Operand->getType(); Ty->getScalarType()->isBFloatTy()) {
      Type *Bits = Ty->getWithNewType(Type::getInt16Ty(Ty->getContext()));
      Operand = B.Casts.emplace_back(
          new BitCastInst(Operand, Bits, "", Before.getIterator()));
    }
  B.Marker = CallInst::Create(Intrinsic::getOrInsertDeclaration(
                                  Before.getModule(), Intrinsic::fake_use),
                              Operands, "", Before.getIterator());
  B.Marker->setDebugLoc(Before.getDebugLoc());
  B.Tag = MDNode::getDistinct(Before.getContext(), {});
  B.Marker->setMetadata(LLVMContext::MD_pcsections, B.Tag);
}

static Boundary hideCall(CallInst &Call) {
  Boundary B;
  B.At = &Call;
  SmallVector<Value *> Values(Call.args());
  Values.push_back(Call.getCalledOperand());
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

static bool passes16BitValues(const CallInst &Call) {
  auto Has16Bits = [&](const Value *V) {
    return has16BitLeaf(*V->getType(), Call.getDataLayout());
  };
  return !isa<IntrinsicInst>(Call) && !Call.isInlineAsm() &&
         (Has16Bits(&Call) || any_of(Call.args(), Has16Bits));
}

bool HideBoundaries::runOnFunction(Function &F) {
  std::vector<Boundary> Boundaries;
  // This marker comes first, and the IRTranslator drops no code ahead of a
  // call.
  SmallVector<Value *> Arguments(
      make_pointer_range(make_filter_range(F.args(), isMarked)));
  if (!Arguments.empty())
    addMarker(Boundaries.emplace_back(), Arguments, F.getEntryBlock().front());

  bool Returns16Bits = has16BitLeaf(*F.getReturnType(), F.getDataLayout());
  for (BasicBlock &BB : F)
    for (Instruction &I : make_early_inc_range(BB)) {
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && passes16BitValues(*Call)) {
        Boundaries.push_back(hideCall(*Call));
      } else if (Returns16Bits && isa<ReturnInst>(I)) {
        Boundaries.emplace_back().At = &I;
        addMarker(Boundaries.back(), I.getOperand(0), I);
      }
    }
  pending() = {&F, std::move(Boundaries)};
  return !pending().Boundaries.empty();
}

std::vector<Boundary> quadrille::restoreBoundaries(const Function &F) {
  Handover State = std::exchange(pending(), {});
  if (State.F != &F || State.Boundaries.empty())
    return {};

  // First all operands, since one call's may be another's stand-in.
  for (Boundary &B : State.Boundaries)
    for (auto [Index, Operand] : enumerate(B.CallOperands))
      B.At->setOperand(Index, Operand);
  Function *FakeUse = State.Boundaries.front().Marker->getCalledFunction();
  for (Boundary &B : State.Boundaries) {
    if (!B.CallOperands.empty())
      B.At->insertBefore(B.Marker->getIterator());
    B.Marker->eraseFromParent();
    for (Instruction *Cast : B.Casts)
      Cast->eraseFromParent();
    if (B.StandIn) {
      B.StandIn->replaceAllUsesWith(B.At);
      B.StandIn->eraseFromParent();
    }
  }
  if (FakeUse->use_empty())
    FakeUse->eraseFromParent();
  return std::move(State.Boundaries);
}
