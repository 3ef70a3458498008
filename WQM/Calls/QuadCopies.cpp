//===- QuadCopies.cpp - Callees that leave WQM to the caller --------------===//

#include "QuadCopies.h"
#include "Callee.h"
#include "Traits.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

SetVector<Function *> wqm::findWQMRequesters(Module &M) {
  SetVector<Function *> Found;
  auto AddCallers = [&](Function &Callee) {
    for (User *U : Callee.users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &Callee)
        Found.insert(Call->getFunction());
  };
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::amdgcn_wqm)
      AddCallers(F);
  for (size_t Next = 0; Next != Found.size(); ++Next)
    if (!Found[Next]->isInterposable())
      AddCallers(*Found[Next]);
  return Found;
}

static Function *makeCopy(Function &Original) {
  ValueToValueMapTy Values;
  Function *Copy = CloneFunction(&Original, Values);
  Copy->setName(Original.getName() + ".wqm");
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->setComdat(nullptr);
  Copy->addFnAttr(EnteredInWQMAttr);
  Copy->addFnAttr(SafeForHelpersAttr);
  for (Instruction &I : instructions(*Copy))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == Intrinsic::amdgcn_wqm)
      Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          Copy->getParent(), Intrinsic::amdgcn_softwqm, Call->getType()));
  return Copy;
}

void wqm::callQuadCopies(Module &M, ArrayRef<Function *> Shaders) {
  SetVector<Function *> Requesters = findWQMRequesters(M);
  DenseMap<Function *, Function *> Copies;
  SmallVector<Function *> Work(Shaders);
  while (!Work.empty()) {
    Function &Caller = *Work.pop_back_val();
    bool IsCopy = Caller.hasFnAttribute(EnteredInWQMAttr);
    for (CallInst *Call : findRealCalls(Caller)) {
      Function *Callee = findKnownCallee(*Call);
      if (!Requesters.contains(Callee) ||
          !(IsCopy || isSafeForHelpers(*Callee)))
        continue;
      Function *&Copy = Copies[Callee];
      if (!Copy)
        Work.push_back(Copy = makeCopy(*Callee));
      Call->setCalledFunction(Copy);
      // The caller has to turn the helpers off again.
      if (!IsCopy)
        Call->setTailCallKind(CallInst::TCK_None);
    }
  }
}
