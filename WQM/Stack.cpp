//===- Stack.cpp - What may depend on what, through the stack -------------===//

#include "Stack.h"
#include "Calls/Callee.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

namespace {

enum SharedPart : StackPart {
  /// Overlaps all the others.
  Anywhere,
  /// Arguments and results of calls, and temporaries.
  Frame,
  Lent,
  Escaped,
  FirstVariable,
};

} // namespace

StackLayout::StackLayout(const Code &C) : C(C) {
  for (const Instruction &I : instructions(C.MF.getFunction())) {
    if (const auto *Call = dyn_cast<CallBase>(&I))
      HasIndirectResult |= Call->isIndirectCall() && !I.getType()->isVoidTy();
    const auto *Variable = dyn_cast<AllocaInst>(&I);
    if (!Variable)
      continue;
    Exposure How = findExposure(*Variable);
    HasLent |= How == Exposure::Lent;
    HasEscaped |= How == Exposure::Escaped;
    Variables.try_emplace(Variable, How == Exposure::Lent ? Lent
                                    : How == Exposure::Escaped
                                        ? Escaped
                                        : FirstVariable + Variables.size());
  }
}

StackParts StackLayout::findAccessed(const MachineInstr &MI) const {
  bool MayBeStack =
      is_contained({Family::Flat, Family::Scratch}, C.ST.family(MI)) ||
      any_of(MI.memoperands(), [](const MachineMemOperand *Memory) {
        return Memory->getAddrSpace() == AMDGPUAS::PRIVATE_ADDRESS;
      });
  if (!MayBeStack)
    return {};
  if (!MI.hasOneMemOperand())
    return {Anywhere};

  const MachineMemOperand &Memory = **MI.memoperands_begin();
  const Value *Pointer = Memory.getValue();
  if (const PseudoSourceValue *Pseudo = Memory.getPseudoValue()) {
    if (const auto *Object = dyn_cast<FixedStackPseudoSourceValue>(Pseudo))
      Pointer =
          C.MF.getFrameInfo().getObjectAllocation(Object->getFrameIndex());
    if (!Pointer)
      return {Frame};
  }
  if (!Pointer)
    return {Anywhere};
  return {Variables.lookup_or(
      dyn_cast<AllocaInst>(getUnderlyingObject(Pointer)), Anywhere)};
}

StackParts StackLayout::findReachable(const MachineInstr &Call,
                                      bool ToWrite) const {
  const Function *Callee = findCallee(Call);
  bool Accesses = Call.isInlineAsm()
                      ? (ToWrite ? Call.mayStore() : Call.mayLoad())
                  : !Callee ? true
                  : ToWrite ? !Callee->onlyReadsMemory()
                            : !Callee->doesNotAccessMemory();
  StackParts Parts;
  if (Accesses && HasEscaped)
    Parts.push_back(Escaped);
  if (Accesses && HasLent && Callee &&
      any_of(Callee->args(), [&](const Argument &Arg) {
        return Arg.getType()->isPtrOrPtrVectorTy() &&
               (!ToWrite || mayBeWrittenThrough(Arg)) &&
               is_contained({AMDGPUAS::PRIVATE_ADDRESS, AMDGPUAS::FLAT_ADDRESS},
                            Arg.getType()->getPointerAddressSpace());
      }))
    Parts.push_back(Lent);
  if (!Call.isCall())
    return Parts;

  // A result that is too large for the registers comes back on the stack.
  bool HasResult =
      Callee ? !Callee->getReturnType()->isVoidTy() : HasIndirectResult;
  if (!ToWrite ||
      (HasResult &&
       none_of(Call.all_defs(), std::mem_fn(&MachineOperand::isImplicit))))
    Parts.push_back(Frame);
  return Parts;
}

StackParts StackLayout::findRead(const MachineInstr &MI) const {
  if (MI.isCall() || MI.isInlineAsm())
    return findReachable(MI, /*ToWrite=*/false);
  return MI.mayLoad() ? findAccessed(MI) : StackParts();
}

StackParts StackLayout::findWritten(const MachineInstr &MI) const {
  if (MI.isCall() || MI.isInlineAsm())
    return findReachable(MI, /*ToWrite=*/true);
  return MI.mayStore() ? findAccessed(MI) : StackParts();
}

void StackWatch::watch(Index I, const StackParts &Parts) {
  for (StackPart Part : Parts)
    if (Notified.contains(Part) || Notified.contains(Anywhere) ||
        (Part == Anywhere && !Notified.empty()))
      Ready.push_back(I);
    else
      Waiting[Part].push_back(I);
}

void StackWatch::release(StackPart Part) {
  append_range(Ready, std::exchange(Waiting[Part], {}));
}

void StackWatch::notify(const StackParts &Parts) {
  for (StackPart Part : Parts) {
    if (!Notified.insert(Part).second)
      continue;
    release(Part);
    release(Anywhere);
    if (Part == Anywhere)
      for (StackPart Other : to_vector(Waiting.keys()))
        release(Other);
  }
}
