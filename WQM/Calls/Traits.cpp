//===- Traits.cpp - What a function means for helper lanes ----------------===//

#include "Traits.h"
#include "Callee.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

Function *wqm::findKnownCallee(const CallBase &Call) {
  Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() && !Callee->isInterposable()
             ? Callee
             : nullptr;
}

bool wqm::asksForHelpers(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return false;
  const ImageIntrinsic *Image = ImageIntrinsic::get(Call->getIntrinsicID());
  return Image ? Image->hasImplicitDerivative()
               : Call->getIntrinsicID() == Intrinsic::amdgcn_wqm;
}

bool wqm::isRealCall(const CallBase &Call) {
  return !isa<IntrinsicInst>(Call) && !Call.isInlineAsm();
}

SmallVector<CallInst *> wqm::findRealCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && isRealCall(*Call))
      Calls.push_back(Call);
  return Calls;
}

bool wqm::isPixelShader(const Function &F) {
  return F.getCallingConv() == CallingConv::AMDGPU_PS;
}

bool wqm::usesHelpers(const Function &Shader, const ModuleTraits &Known) {
  return hasAny(Known.of(Shader), Traits::TakesDerivatives) ||
         Shader.hasFnAttribute("amdgpu-ps-wqm-outputs");
}

bool wqm::hasVariables(const Function &F) {
  return any_of(instructions(F), IsaPred<AllocaInst>);
}

bool wqm::mayMatterToHelpers(const CallInst &Call, Traits Has,
                             bool HasVariables) {
  return hasAny(Has, Traits::TakesDerivatives | Traits::WritesLDS) ||
         !Call.use_empty() || HasVariables;
}

/// A write can be left to the live lanes if helpers need nothing back.
static Traits traitsOfWrite(bool GivesSomethingBack) {
  return GivesSomethingBack ? Traits::Writes | Traits::WritesAreEntangled
                            : Traits::Writes;
}

Traits ModuleTraits::ofStore(unsigned AddressSpace) const {
  if (AddressSpace == AMDGPUAS::PRIVATE_ADDRESS)
    return Traits::None;
  if (AddressSpace == AMDGPUAS::LOCAL_ADDRESS)
    return traitsOfWrite(true) | Traits::WritesLDS;
  return traitsOfWrite(AddressSpace == AMDGPUAS::FLAT_ADDRESS &&
                       HasFlatStackPointers);
}

Traits ModuleTraits::ofUnknownCall(const CallBase &Call) const {
  bool WritesStack = false, WritesElsewhere = false, WritesLDS = false;
  for (const Use &Arg : Call.args())
    if (unsigned Index = Call.getArgOperandNo(&Arg);
        Arg->getType()->isPtrOrPtrVectorTy() && !Call.onlyReadsMemory(Index) &&
        !Call.isByValArgument(Index)) {
      Traits Store = ofStore(Arg->getType()->getPointerAddressSpace());
      WritesStack |= Store != Traits::Writes;
      WritesElsewhere |= Store != Traits::None;
      WritesLDS |= hasAny(Store, Traits::WritesLDS);
    }
  bool Writes = !Call.onlyReadsMemory() &&
                (WritesElsewhere || !Call.getMemoryEffects()
                                         .getWithoutLoc(IRMemLocation::ArgMem)
                                         .onlyReadsMemory());

  Traits Result =
      Writes ? traitsOfWrite(WritesStack || !Call.use_empty()) : Traits::None;
  if (Writes && WritesLDS)
    Result |= Traits::WritesLDS;
  // A convergent function may take derivatives. If it writes nothing, helpers
  // can run it just in case. A weak body may well be the one that runs.
  const Function *Callee = Call.getCalledFunction();
  if ((!Writes && Call.isConvergent()) ||
      (Callee ? hasAny(of(*Callee), Traits::TakesDerivatives)
              : TypesWithDerivatives.contains(Call.getFunctionType())))
    Result |= Traits::TakesDerivatives;
  return Result;
}

Traits ModuleTraits::of(const Instruction &I) const {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return ofStore(Store->getPointerAddressSpace());
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return I.getOperand(0)->getType()->getPointerAddressSpace() ==
                   AMDGPUAS::PRIVATE_ADDRESS
               ? Traits::None
               : traitsOfWrite(!I.use_empty());
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return Traits::None;
  if (const Function *Callee = findKnownCallee(*Call))
    return of(*Callee);
  if (isRealCall(*Call))
    return ofUnknownCall(*Call);
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return Call->mayWriteToMemory() && !isEmptyAssembly(Asm->getAsmString())
               ? traitsOfWrite(!I.use_empty())
               : Traits::None;

  if (const auto *Fill = dyn_cast<MemIntrinsic>(Call))
    return ofStore(Fill->getDestAddressSpace());
  if (asksForHelpers(I))
    return Traits::TakesDerivatives;
  switch (Call->getIntrinsicID()) {
  case Intrinsic::amdgcn_kill:
  case Intrinsic::amdgcn_live_mask:
  case Intrinsic::amdgcn_ps_live:
  case Intrinsic::amdgcn_wqm_demote:
    return Traits::UsesLiveMask;
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
    return Traits::None;
  default:
    return Call->mayWriteToMemory() &&
                   !cast<IntrinsicInst>(Call)->isAssumeLikeIntrinsic()
               ? traitsOfWrite(!I.use_empty())
               : Traits::None;
  }
}

/// Gives \p More to \p F and to all that call it.
void ModuleTraits::addTraits(Function &F, Traits More) {
  SmallVector<Function *> Work = {&F};
  while (!Work.empty()) {
    Function *Next = Work.pop_back_val();
    Traits &Known = Found[Next];
    if (!hasAny(More, ~Known))
      continue;
    Known |= More;
    for (User *U : Next->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && findKnownCallee(*Call) == Next)
        Work.push_back(Call->getFunction());
  }
}

ModuleTraits::ModuleTraits(Module &M) {
  for (Function &F : M)
    HasFlatStackPointers |= any_of(instructions(F), [](const Instruction &I) {
      const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
      return Cast && Cast->getSrcAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS;
    });

  // A function that is weak, or can be called indirectly, tells on the next
  // round.
  size_t Told = 0, ToldBefore;
  do {
    for (Function &F : M)
      for (const Instruction &I : instructions(F))
        if (Traits More = of(I); More != Traits::None)
          addTraits(F, More);
    ToldBefore = std::exchange(Told, 0);
    for (Function &F : M) {
      if (!hasAny(of(F), Traits::TakesDerivatives))
        continue;
      bool IsTaken = F.hasAddressTaken();
      if (IsTaken)
        TypesWithDerivatives.insert(F.getFunctionType());
      Told += IsTaken || F.isInterposable();
    }
  } while (Told != ToldBefore);

  CallGraph Graph(M);
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group)
    if (Group.hasCycle())
      for (const CallGraphNode *Node : *Group)
        Recursive.insert(Node->getFunction());
}
