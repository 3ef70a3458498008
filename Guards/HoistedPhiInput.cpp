//===- HoistedPhiInput.cpp - Keep the input of a phi in its block ---------===//
//
// Stock pass: structurizecfg
// Trigger:    A free instruction, such as a freeze or an extractvalue, that
//             feeds a phi. The pass hoists it, and rewires the phi as if the
//             paths were those of a plain if and else.
// Remedy:     Where they are not, pass the input through an instruction that
//             changes nothing. One with an operand from its own block is not
//             hoisted.
// Upstream:   Later versions hoist only from a plain if and else.
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace quadrille;

static bool joinsPlainIfAndElse(const BasicBlock &Join) {
  if (!Join.hasNPredecessors(2))
    return false;
  const BasicBlock *If = (*pred_begin(&Join))->getSinglePredecessor();
  return If && all_of(predecessors(&Join), [&](const BasicBlock *Side) {
           return Side->getSinglePredecessor() == If &&
                  Side->getSingleSuccessor();
         });
}

static bool mayBeHoisted(const Instruction &I, const TargetTransformInfo &TTI) {
  auto IsLocal = [&](const Value *Operand) {
    const auto *Def = dyn_cast<Instruction>(Operand);
    return Def && Def->getParent() == I.getParent();
  };
  return !isa<PHINode>(I) && none_of(I.operands(), IsLocal) &&
         TTI.getInstructionCost(&I, TargetTransformInfo::TCK_Latency) == 0;
}

static Outcome pinInputs(Instruction &I, const TargetTransformInfo &TTI) {
  auto *Phi = cast<PHINode>(&I);
  if (joinsPlainIfAndElse(*Phi->getParent()))
    return Outcome::Unchanged;
  bool Changed = false;
  for (Use &Input : Phi->incoming_values()) {
    BasicBlock *From = Phi->getIncomingBlock(Input);
    auto *Def = dyn_cast<Instruction>(Input);
    if (!Def || Def->getParent() != From || !From->getSingleSuccessor() ||
        !mayBeHoisted(*Def, TTI))
      continue;
    Input.set(buildCopy(Def, From->getTerminator()->getIterator()));
    Changed = true;
  }
  return changedIf(Changed);
}

IRGuard quadrille::guardHoistedPhiInput(Function &F, const TargetMachine &TM) {
  if (F.size() == 1)
    return {};
  return IRGuard({Instruction::PHI},
                 [TTI = std::make_shared<TargetTransformInfo>(
                      TM.getTargetTransformInfo(F))](Instruction &I) {
                   return pinInputs(I, *TTI);
                 });
}
