//===- Callee.cpp - What is known of the function that is called ----------===//

#include "Callee.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static const Function *findCallee(const MachineInstr &Call) {
  if (Call.isCall())
    for (const MachineOperand &MO : Call.operands())
      if (MO.isGlobal())
        return dyn_cast<Function>(MO.getGlobal());
  return nullptr;
}

static bool mayBeWrittenThrough(const Argument &Arg) {
  return Arg.getType()->isPtrOrPtrVectorTy() && !Arg.onlyReadsMemory() &&
         !Arg.hasByValAttr();
}

bool wqm::isSafeForHelpers(const Function &Callee) {
  if (Callee.onlyReadsMemory() || Callee.hasFnAttribute(SafeForHelpersAttr))
    return true;
  return Callee.getMemoryEffects()
             .getWithoutLoc(IRMemLocation::ArgMem)
             .onlyReadsMemory() &&
         !Callee.isVarArg() && all_of(Callee.args(), [](const Argument &Arg) {
           return !mayBeWrittenThrough(Arg) ||
                  Arg.getType()->getPointerAddressSpace() ==
                      AMDGPUAS::PRIVATE_ADDRESS;
         });
}

bool wqm::isSafeForHelpers(const MachineInstr &Call) {
  if (Call.isInlineAsm())
    return !Call.mayStore();
  const Function *Callee = findCallee(Call);
  return Callee && isSafeForHelpers(*Callee);
}

bool wqm::takesDerivatives(const MachineInstr &Call) {
  const Function *Callee = findCallee(Call);
  return Callee && Callee->hasFnAttribute(TakesDerivativesAttr);
}

namespace {

struct ExposureTracker : CaptureTracker {
  StackExposure Found = StackExposure::None;

  void tooManyUses() override { Found = StackExposure::Anyhow; }
  bool shouldExplore(const Use *U) override {
    if (const auto *Call = dyn_cast<CallBase>(U->getUser());
        Call && !isa<IntrinsicInst>(Call))
      Found = std::max(Found, StackExposure::AsArgument);
    return true;
  }
  Action captured(const Use *U, UseCaptureInfo) override {
    // LLVM counts a volatile access as a capture.
    const User *Access = U->getUser();
    if (isa<LoadInst, MemIntrinsic>(Access) ||
        (isa<StoreInst>(Access) &&
         U->getOperandNo() == StoreInst::getPointerOperandIndex()))
      return Continue;
    Found = StackExposure::Anyhow;
    return Stop;
  }
};

} // namespace

StackExposure wqm::findStackExposure(const Function &Caller) {
  ExposureTracker Tracker;
  for (const Instruction &I : instructions(Caller))
    if (isa<AllocaInst>(I))
      PointerMayBeCaptured(&I, &Tracker, /*MaxUsesToExplore=*/UINT_MAX);
  return Tracker.Found;
}

bool wqm::mayWriteStack(const MachineInstr &Call, StackExposure Stack) {
  const Function *Callee = findCallee(Call);
  bool Writes = Call.isInlineAsm() ? Call.mayStore()
                                   : !Callee || !Callee->onlyReadsMemory();
  if (!Writes || Stack == StackExposure::None)
    return false;
  return Stack == StackExposure::Anyhow || !Callee || Callee->isVarArg() ||
         any_of(Callee->args(), [](const Argument &Arg) {
           return mayBeWrittenThrough(Arg) &&
                  is_contained(
                      {AMDGPUAS::PRIVATE_ADDRESS, AMDGPUAS::FLAT_ADDRESS},
                      Arg.getType()->getPointerAddressSpace());
         });
}

std::string wqm::describeCall(const MachineInstr &Call) {
  if (Call.isInlineAsm())
    return "inline assembly";
  const Function *Callee = findCallee(Call);
  return Callee ? ("the call to @" + Callee->getName()).str()
                : "an indirect call";
}

StringRef wqm::suggestRemedy(const MachineInstr &Call) {
  return Call.isInlineAsm()
             ? "if it does not, drop its memory clobber"
             : "if it does not, give the callee or the call the attribute "
               "memory(read) or memory(none), or memory(argmem: readwrite) "
               "with private pointers";
}
