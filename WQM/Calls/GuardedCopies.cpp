//===- GuardedCopies.cpp - Callees that are told which lanes live ---------===//

#include "GuardedCopies.h"
#include "Callee.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

Function &GuardedCopies::getCopy(Function &Original, Type &MaskTy) {
  Function *&Copy = Copies[&Original];
  if (Copy)
    return *Copy;

  SmallVector<Type *> Parameters(Original.getFunctionType()->params());
  Parameters.push_back(&MaskTy);
  Copy = Function::Create(
      FunctionType::get(Original.getReturnType(), Parameters, false),
      GlobalValue::InternalLinkage, Original.getAddressSpace(),
      Original.getName() + ".guarded", Original.getParent());
  ValueToValueMapTy Values;
  for (auto [Old, New] : zip(Original.args(), Copy->args())) {
    Values[&Old] = &New;
    New.setName(Old.getName());
  }
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &Original, Values,
                    CloneFunctionChangeType::LocalChangesOnly, Returns);
  // The attributes that came along include the original's visibility.
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->addFnAttr(SafeForHelpersAttr);
  Copy->removeFnAttr(SkipsUnsafeCallsAttr);
  Copy->getArg(Original.arg_size())->setName("live");
  Copy->addParamAttr(Original.arg_size(), Attribute::InReg);
  Copy->setConvergent();
  Unguarded.push_back(Copy);
  return *Copy;
}

void GuardedCopies::callCopy(CallInst &Call, Value &LiveMask) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.push_back(&LiveMask);
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *New =
      CallInst::Create(&getCopy(*findKnownCallee(Call), *LiveMask.getType()),
                       Arguments, Bundles);
  New->setCallingConv(Call.getCallingConv());
  New->setAttributes(Call.getAttributes());
  New->addParamAttr(Call.arg_size(), Attribute::InReg);
  ReplaceInstWithInst(&Call, New);
}

void GuardedCopies::guardWrites(Function &Copy, Value &LiveMask) {
  SmallVector<Instruction *> Writes;
  for (Instruction &I : instructions(Copy)) {
    // The copy no longer has the signature of its callee.
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isMustTailCall())
      Call->setTailCall();
    if (hasAny(Known.of(I), Traits::Writes))
      Writes.push_back(&I);
  }

  // From the back, each instruction moves to a new block only once.
  for (Instruction *Write : reverse(Writes)) {
    if (auto *Call = dyn_cast<CallInst>(Write);
        Call && findKnownCallee(*Call)) {
      callCopy(*Call, LiveMask);
      continue;
    }
    Value *IsLive = IRBuilder<>(Write).CreateIntrinsic(
        Intrinsic::amdgcn_inverse_ballot, LiveMask.getType(), &LiveMask);
    Write->moveBefore(SplitBlockAndInsertIfThen(IsLive, Write->getIterator(),
                                                /*Unreachable=*/false)
                          ->getIterator());
  }
}

void GuardedCopies::redirect(CallInst &Call) {
  IRBuilder<> B(&Call);
  Type *MaskTy =
      B.getIntNTy(getWaveSize(*TM.getSubtargetImpl(*Call.getFunction())));
  Value *IsLive = B.CreateIntrinsic(Intrinsic::amdgcn_live_mask, {});
  callCopy(Call, *B.CreateIntrinsic(Intrinsic::amdgcn_ballot, MaskTy, IsLive));
  while (!Unguarded.empty()) {
    Function *Copy = Unguarded.pop_back_val();
    guardWrites(*Copy, *Copy->getArg(Copy->arg_size() - 1));
  }
}
