//===- Callee.cpp - What is known of the function that is called ----------===//

#include "Callee.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

const Function *wqm::findCallee(const MachineInstr &Call) {
  if (Call.isCall())
    for (const MachineOperand &MO : Call.operands())
      if (MO.isGlobal())
        return dyn_cast<Function>(MO.getGlobal());
  return nullptr;
}

bool wqm::mayBeWrittenThrough(const Argument &Arg) {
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

bool wqm::needsWQMFromCaller(const MachineInstr &Call) {
  const Function &Caller = Call.getMF()->getFunction();
  if (Caller.getCallingConv() == CallingConv::AMDGPU_PS &&
      takesDerivatives(Call))
    return true;
  const Function *Callee = findCallee(Call);
  return Callee && Callee->hasFnAttribute(EnteredInWQMAttr) &&
         !Caller.hasFnAttribute(EnteredInWQMAttr);
}

bool wqm::writesLDS(const MachineInstr &Call) {
  const Function *Callee = findCallee(Call);
  return Callee && Callee->hasFnAttribute(WritesLDSAttr);
}

namespace {

struct ExposureTracker : CaptureTracker {
  Exposure Found = Exposure::None;

  void tooManyUses() override { Found = Exposure::Escaped; }
  bool shouldExplore(const Use *U) override {
    const auto *Call = dyn_cast<CallBase>(U->getUser());
    if (!Call || isa<IntrinsicInst>(Call))
      return true;
    // The callee gets a copy, which the caller makes.
    if (Call->isArgOperand(U) && Call->isByValArgument(U->getOperandNo()))
      return false;
    const Function *Callee = Call->getCalledFunction();
    Found = std::max(Found, Callee && !Callee->isVarArg() ? Exposure::Lent
                                                          : Exposure::Escaped);
    return true;
  }
  Action captured(const Use *U, UseCaptureInfo) override {
    // LLVM counts a volatile access as a capture.
    const User *Access = U->getUser();
    if (isa<LoadInst, MemIntrinsic>(Access) ||
        (isa<StoreInst>(Access) &&
         U->getOperandNo() == StoreInst::getPointerOperandIndex()))
      return Continue;
    Found = Exposure::Escaped;
    return Stop;
  }
};

} // namespace

Exposure wqm::findExposure(const AllocaInst &Variable) {
  ExposureTracker Tracker;
  PointerMayBeCaptured(&Variable, &Tracker, /*MaxUsesToExplore=*/UINT_MAX);
  return Tracker.Found;
}

std::string wqm::describeCall(const MachineInstr &Call) {
  if (Call.isInlineAsm())
    return "inline assembly";
  const Function *Callee = findCallee(Call);
  return Callee && !Callee->hasFnAttribute(RelayAttr)
             ? ("the call to @" + Callee->getName()).str()
             : "an indirect call";
}

StringRef wqm::suggestRemedy(const MachineInstr &Call) {
  return Call.isInlineAsm()
             ? "if it does not, drop its memory clobber"
             : "if it does not, give the callee or the call the attribute "
               "memory(read) or memory(none), or memory(argmem: readwrite) "
               "with private pointers";
}
