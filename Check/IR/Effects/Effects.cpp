//===- Effects.cpp - What each kind of instruction does -------------------===//

#include "IR/Effects/Effects.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

void OperandReader::words(unsigned Number, MutableArrayRef<uint32_t> Into) {
  for (const Scalar &Leaf : W.in(Number, Lane)) {
    Doubts |= W.doubtOf(Leaf);
    for (unsigned Bit = 0; Bit + 32 <= Leaf.width() && !Into.empty(); Bit += 32)
      Into.consume_front() = Leaf.Bits.extractBitsAsZExtValue(32, Bit);
  }
}

void ir::refuse(Wave &W) { W.stop(Ending::NoModel, "no model of the IR"); }

Action ir::prepareLocal(const Instruction &I, const Processor &Chip) {
  LaneOperation Operation = prepareOperation(I, Chip);
  if (!Operation)
    return {};
  const auto *Call = dyn_cast<CallBase>(&I);
  unsigned Count = Call ? Call->arg_size() : I.getNumOperands();
  if (I.getType()->isVoidTy())
    return {};
  return [Operation = std::move(Operation), Count](Wave &W) {
    SmallVector<ArrayRef<Scalar>, 4> Operands(Count);
    W.compute([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      for (unsigned Number = 0; Number != Count; ++Number)
        Operands[Number] = W.in(Number, Lane);
      auto ValueOf = [&](const Value &V) { return W.valueOf(V, Lane); };
      if (const char *Why = Operation({W.threadOf(Lane), W.Group.How, ValueOf},
                                      Operands, Result)) {
        W.undefined(Why);
        copy((*W.step().Result.Fallback)[0], Result.begin());
      }
    });
  };
}

/// Adds a check of what a load or an intrinsic promises of its result.
static Action holdToPromises(const Instruction &I, Action Run) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Run || I.getType()->isVoidTy() || !(Call || isa<LoadInst>(I)) ||
      intrinsicOf(I) == Intrinsic::amdgcn_call_whole_wave)
    return Run;
  Promise Promised(*I.getType(),
                   Call ? Call->getAttributes().getRetAttrs() : AttributeSet(),
                   &I);
  if (!Promised.rulesOutValues())
    return Run;
  return [Run = std::move(Run), Promised](Wave &W) {
    Run(W);
    W.amend([&](unsigned, MutableArrayRef<Scalar> Result) {
      if (const char *Why = Promised.hold(Result))
        W.undefined(Why);
    });
  };
}

Action ir::prepareAction(Step &S, Program &Whole) {
  const Instruction &I = *S.Source;
  for (auto Prepare :
       {prepareControl, preparePointerOperation, prepareLoadOrStore})
    if (Action Run = Prepare(S, Whole))
      return holdToPromises(I, std::move(Run));
  if (isa<IntrinsicInst, FenceInst>(I))
    for (auto Prepare : {preparePermutation, prepareVote, prepareMatrixProduct,
                         preparePixelOperation, prepareSystemOperation,
                         prepareBufferAccess, prepareImageAccess})
      if (Action Run = Prepare(S, Whole))
        return holdToPromises(I, std::move(Run));
  return holdToPromises(I, prepareLocal(I, Whole.Chip));
}
