//===- PrepareCalls.cpp - Make the calls of a shader fit for helpers ------===//
//
// Only quadrille-wqm finds out which calls helper lanes have to make. So each
// call that they might is made right for either mode here:
//
//   the callee writes                    call a guarded copy
//   its writes are entangled, or it      inline it
//     uses the live mask
//   it asks for WQM                      call a copy that leaves that to us
//   only the call says that it is safe   call it through a function that does
//
// A flat store is in the same position, and gets a private one beside it.
//
//===----------------------------------------------------------------------===//

#include "Callee.h"
#include "GuardedCopies.h"
#include "Inlining.h"
#include "QuadCopies.h"
#include "UnsafeCalls.h"
#include "quadrille/Target/Tokens.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

class PrepareCalls : public ModulePass {
public:
  static char ID;

  PrepareCalls() : ModulePass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: prepare calls for helper lanes";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnModule(Module &M) override;
};

} // namespace

char PrepareCalls::ID = 0;

Pass *quadrille::createPrepareCallsPass() { return new PrepareCalls(); }

static void describe(Function &Callee, Traits Has) {
  if (hasAny(Has, Traits::TakesDerivatives))
    Callee.addFnAttr(TakesDerivativesAttr);
  if (!hasAny(Has, Traits::Writes))
    Callee.addFnAttr(SafeForHelpersAttr);
  if (hasAny(Has, Traits::WritesLDS))
    Callee.addFnAttr(WritesLDSAttr);
}

/// Makes \p Call from a new function, whose attributes say what \p Has does.
static void callThroughRelay(CallInst &Call, Traits Has) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.push_back(Call.getCalledOperand());
  Function *Relay = Function::Create(
      FunctionType::get(Call.getType(),
                        map_to_vector(Arguments, std::mem_fn(&Value::getType)),
                        false),
      GlobalValue::InternalLinkage, Call.getFunction()->getName() + ".indirect",
      Call.getModule());
  Relay->setCallingConv(Call.getCallingConv());
  Relay->setAttributes(
      Call.getAttributes().removeFnAttributes(Call.getContext()));
  Relay->setMemoryEffects(Call.getMemoryEffects());
  Relay->setConvergent();
  for (StringRef Kind : {"target-cpu", "target-features"})
    if (Attribute A = Call.getFunction()->getFnAttribute(Kind); A.isValid())
      Relay->addFnAttr(A);
  describe(*Relay, Has);
  if (!Call.getCalledFunction())
    Relay->addFnAttr(RelayAttr);

  CallInst *Outer = CallInst::Create(Relay, Arguments, "", Call.getIterator());
  Outer->setCallingConv(Call.getCallingConv());
  Outer->setAttributes(Call.getAttributes());
  Outer->setDebugLoc(Call.getDebugLoc());
  Call.replaceAllUsesWith(Outer);

  IRBuilder<> B(BasicBlock::Create(Call.getContext(), "", Relay));
  Call.moveBefore(*B.GetInsertBlock(), B.GetInsertBlock()->end());
  Call.setDebugLoc({});
  for (auto [Operand, Parameter] : zip(Call.operands(), Relay->args()))
    Operand.set(&Parameter);
  Call.getType()->isVoidTy() ? B.CreateRetVoid() : B.CreateRet(&Call);
}

static void prepare(CallInst &Call, const ModuleTraits &Known,
                    GuardedCopies &Copies) {
  Traits Has = Known.of(Call);
  if (Function *Callee = findKnownCallee(Call)) {
    describe(*Callee, Has);
    if (hasAny(Has, Traits::Writes) &&
        !hasAny(Has, Traits::WritesAreEntangled | Traits::UsesLiveMask))
      Copies.redirect(Call);
    return;
  }

  Function *Declared = Call.getCalledFunction();
  bool IsSafe = !hasAny(Has, Traits::Writes);
  if (Declared && isSafeForHelpers(*Declared) == IsSafe)
    describe(*Declared, Has);
  else if ((IsSafe ||
            hasAny(Has, Traits::TakesDerivatives | Traits::WritesLDS)) &&
           !Call.hasOperandBundles())
    callThroughRelay(Call, Has);
}

static Use *findFlatDestination(Instruction &I) {
  Use *Pointer = isa<StoreInst>(I)      ? &I.getOperandUse(1)
                 : isa<MemIntrinsic>(I) ? &I.getOperandUse(0)
                                        : nullptr;
  return Pointer && Pointer->get()->getType()->getPointerAddressSpace() ==
                        AMDGPUAS::FLAT_ADDRESS
             ? Pointer
             : nullptr;
}

/// Helpers run a private store, and must not run a flat one.
static void splitOffPrivateStore(Use &Pointer) {
  auto *Flat = cast<Instruction>(Pointer.getUser());
  IRBuilder<> B(Flat);
  Instruction *IfPrivate, *Otherwise;
  SplitBlockAndInsertIfThenElse(
      B.CreateIntrinsic(Intrinsic::amdgcn_is_private, {Pointer.get()}),
      Flat->getIterator(), &IfPrivate, &Otherwise);
  Flat->moveBefore(Otherwise->getIterator());

  B.SetInsertPoint(IfPrivate);
  Value *Address =
      B.CreateAddrSpaceCast(Pointer, B.getPtrTy(AMDGPUAS::PRIVATE_ADDRESS));
  Instruction *Private = B.Insert(Flat->clone());
  Private->setOperand(Pointer.getOperandNo(), Address);
  if (auto *Fill = dyn_cast<MemIntrinsic>(Private)) {
    SmallVector<Type *> Overloads =
        *findOverloads(Fill->getIntrinsicID(), Fill->getFunctionType());
    Overloads.front() = Address->getType();
    Fill->setCalledFunction(Intrinsic::getOrInsertDeclaration(
        Fill->getModule(), Fill->getIntrinsicID(), Overloads));
  }
}

static void splitFlatStores(Function &Shader) {
  SmallVector<Use *> Pointers;
  for (Instruction &I : instructions(Shader))
    if (Use *Pointer = findFlatDestination(I))
      Pointers.push_back(Pointer);
  // From the back, each instruction moves to a new block only once.
  for (Use *Pointer : reverse(Pointers))
    splitOffPrivateStore(*Pointer);
}

static bool requestsWQM(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call && Call->getIntrinsicID() == Intrinsic::amdgcn_wqm;
  });
}

static bool hasCallOrFlatStore(Function &F) {
  return any_of(instructions(F), [](Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return (Call && isRealCall(*Call)) || findFlatDestination(I);
  });
}

/// The functions that may turn helpers on, and have something to prepare.
/// Callers come first, to take their copies while the others are as written.
static SmallVector<Function *> findShaders(Module &M) {
  SetVector<Function *> Requesters = findWQMRequesters(M);
  SmallVector<Function *> Shaders, Callable;
  for (Function &F : M)
    // Nothing but a pixel shader has implicit derivatives.
    if ((isPixelShader(F) || Requesters.contains(&F)) && hasCallOrFlatStore(F))
      (isCallableCC(F.getCallingConv()) ? Callable : Shaders).push_back(&F);

  if (Callable.size() > 1) {
    DenseMap<const Function *, unsigned> Height;
    CallGraph Graph(M);
    for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group)
      for (const CallGraphNode *Node : *Group)
        Height.try_emplace(Node->getFunction(), Height.size());
    sort(Callable, [&](const Function *A, const Function *B) {
      return Height.lookup(A) > Height.lookup(B);
    });
  }
  append_range(Shaders, Callable);
  return Shaders;
}

static void eraseUnused(SmallVectorImpl<Function *> &Functions) {
  for (size_t Before = 0; Before != Functions.size();) {
    Before = Functions.size();
    // Callers tend to follow their callees.
    for (Function *&F : reverse(Functions))
      if (F->use_empty())
        std::exchange(F, nullptr)->eraseFromParent();
    erase(Functions, nullptr);
  }
}

bool PrepareCalls::runOnModule(Module &M) {
  bool CalleeAsksForWQM = any_of(findWQMRequesters(M), [](const Function *F) {
    return isCallableCC(F->getCallingConv());
  });
  SmallVector<Function *> Shaders = findShaders(M);
  if (Shaders.empty() && !CalleeAsksForWQM)
    return false;

  for (Function &F : M)
    if (CalleeAsksForWQM || isCallableCC(F.getCallingConv()) ||
        is_contained(Shaders, &F))
      resolveCallees(F);
  Shaders = findShaders(M);
  ModuleTraits Known(M);
  GuardedCopies Copies(Known,
                       getAnalysis<TargetPassConfig>().getTM<TargetMachine>());
  SmallVector<Function *> Called;
  for (Function &F : M)
    if (F.hasLocalLinkage() && !F.use_empty())
      Called.push_back(&F);

  for (Function *Shader : Shaders) {
    inlineWhereNeeded(*Shader, Known);
    if (!usesHelpers(*Shader, Known))
      continue;
    bool HasVariables = hasVariables(*Shader);
    for (CallInst *Call : findRealCalls(*Shader))
      if (mayMatterToHelpers(*Call, Known.of(*Call), HasVariables))
        prepare(*Call, Known, Copies);
    if (Known.hasFlatStackPointers())
      splitFlatStores(*Shader);
    if (canHelpersSkipUnsafeCalls(*Shader, Known))
      Shader->addFnAttr(SkipsUnsafeCallsAttr);
    addMissingTokens(*Shader);
  }
  for (Function *Copy : Copies.list()) {
    if (requestsWQM(*Copy))
      for (CallInst *Call : findRealCalls(*Copy))
        if (!hasAny(Known.of(*Call), Traits::Writes))
          prepare(*Call, Known, Copies);
    addMissingTokens(*Copy);
  }
  callQuadCopies(M, Shaders);

  append_range(Called, Copies.list());
  eraseUnused(Called);
  return true;
}
