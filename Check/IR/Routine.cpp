//===- Routine.cpp - A function, made ready to run ------------------------===//
//
// The order of the blocks is what makes lanes reconverge. It is a reverse post
// order in which each loop is in one piece, and is followed by a place where
// its back edges meet. So a join runs once all its lanes have come, and the
// exits of a loop once no lane goes round again.
//
//===----------------------------------------------------------------------===//

#include "IR/Routine.h"
#include "IR/Effects/Effects.h"
#include "IR/Program.h"
#include "IR/Shape.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

namespace {

class RoutineBuilder {
public:
  RoutineBuilder(Routine &Built, Program &Whole)
      : Built(Built), Whole(Whole), F(Built.Source),
        Tree(const_cast<Function &>(F)), Loops(Tree),
        Modes(findModes(F, Whole.HasDerivatives)) {}

  void run();

private:
  void orderBlocks();
  void assignSlots();
  /// None if we have no model of \p V.
  std::optional<Operand> operandFor(const Value &V, const BasicBlock &UsedIn);
  Step prepareStep(const Instruction &I);
  void markUnmodelled(Step &S);
  void connect(const BasicBlock &From, Block &Into);
  void spreadWrites();

  Routine &Built;
  Program &Whole;
  const Function &F;
  DominatorTree Tree;
  LoopInfo Loops;
  DenseMap<const Instruction *, Mode> Modes;
  DenseMap<const BasicBlock *, unsigned> Positions;
  /// By the header of the loop.
  DenseMap<const BasicBlock *, unsigned> MeetingPlaces;
};

} // namespace

void RoutineBuilder::orderBlocks() {
  struct Entry {
    /// The numbers of the loop headers around it, outermost first, and its own.
    SmallVector<unsigned, 4> Key;
    const BasicBlock *Source;
  };
  constexpr unsigned Last = ~0u;

  ReversePostOrderTraversal<const Function *> Order(&F);
  Built.IsIrreducible =
      containsIrreducibleCFG<const BasicBlock *>(Order, Loops);
  DenseMap<const BasicBlock *, unsigned> Numbers;
  std::vector<Entry> Entries;
  for (const BasicBlock *BB : Order) {
    unsigned Number = Numbers.size();
    Numbers[BB] = Number;
    SmallVector<unsigned, 4> Key = {Number};
    for (const Loop *L = Loops.getLoopFor(BB); L; L = L->getParentLoop())
      Key.insert(Key.begin(), Numbers.lookup(L->getHeader()));
    Entries.push_back({Key, BB});
    if (Loops.isLoopHeader(BB)) {
      Key.back() = Last;
      Entries.push_back({Key, BB});
    }
  }
  sort(Entries, [](const Entry &A, const Entry &B) { return A.Key < B.Key; });

  Built.Blocks.resize(Entries.size());
  for (auto [Position, E] : enumerate(Entries))
    (E.Key.back() == Last ? MeetingPlaces : Positions)[E.Source] = Position;
  for (auto [Header, Position] : MeetingPlaces)
    Built.Blocks[Position].Edges.push_back({Positions.lookup(Header), {}});
}

void RoutineBuilder::assignSlots() {
  auto Assign = [&](const Value &V, bool IsStrict) -> Operand & {
    Operand &Assigned = Built.Values[&V];
    Assigned.Fallback = &Whole.Values.undefOf(*V.getType());
    Assigned.Own = Built.LeafCounts.size();
    if (IsStrict)
      Assigned.Wide = Assigned.Own + 1;
    Built.LeafCounts.insert(Built.LeafCounts.end(), 1 + IsStrict,
                            (*Assigned.Fallback)[0].size());
    return Assigned;
  };
  for (const Argument &Arg : F.args()) {
    Operand &Assigned = Assign(Arg, false);
    Assigned.Wide = Assigned.Own;
  }
  for (const Instruction &I : instructions(F))
    if (!I.getType()->isVoidTy())
      Assign(I, Modes.lookup(&I).Strict != Strictness::None);
}

std::optional<Operand> RoutineBuilder::operandFor(const Value &V,
                                                  const BasicBlock &UsedIn) {
  if (!fitsInRegister(*V.getType(), Whole.Layout))
    return {};
  if (!isa<Instruction, Argument>(V)) {
    const auto *C = dyn_cast<Constant>(&V);
    const WaveValue *Fixed =
        C ? Whole.Values.valueOf(*C) : &Whole.Values.undefOf(*V.getType());
    if (!Fixed)
      return {};
    return Built.Values[&V] = {NoSlot, NoSlot, Fixed};
  }
  Operand Found = Built.Values.lookup(&V);
  // Lanes leave a loop at different times, so the extra ones hold nothing.
  if (const auto *I = dyn_cast<Instruction>(&V); I && Found.Wide != NoSlot)
    if (const Loop *L = Loops.getLoopFor(I->getParent());
        L && !L->contains(&UsedIn))
      Found.Wide = NoSlot;
  return Found;
}

void RoutineBuilder::markUnmodelled(Step &S) {
  S.Run = refuse;
  if (!Built.Unmodelled)
    Built.Unmodelled = S.Source;
}

/// A call leaves the mode register as it is, so a callee cannot have a denormal
/// mode of its own.
static bool needsOtherMode(const Instruction &I, const Function &Entry) {
  if (!isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst, IntrinsicInst>(I))
    return false;
  return any_of(I.operand_values(), [&](const Value *V) {
    if (!V->getType()->isFPOrFPVectorTy())
      return false;
    const fltSemantics &Kind = V->getType()->getScalarType()->getFltSemantics();
    DenormalMode Given = Entry.getDenormalMode(Kind);
    return Given.mergeCalleeMode(I.getFunction()->getDenormalMode(Kind)) !=
           Given;
  });
}

Step RoutineBuilder::prepareStep(const Instruction &I) {
  Step S;
  S.Source = &I;
  S.Lanes = Modes.lookup(&I);
  S.Result = Built.Values.lookup(&I);
  bool IsKnown = fitsInRegister(*I.getType(), Whole.Layout);
  for (const Value *V : I.operand_values()) {
    std::optional<Operand> Found = operandFor(*V, *I.getParent());
    IsKnown &= Found.has_value();
    if (Found)
      S.Operands.push_back(*Found);
  }
  if (IsKnown)
    S.Run = prepareAction(S, Whole);
  if (!S.Run)
    markUnmodelled(S);
  else if (needsOtherMode(I, Whole.Entry))
    S.Run = [](Wave &W) {
      W.stop(Ending::NoModel, "a callee has another denormal mode");
    };
  return S;
}

void RoutineBuilder::connect(const BasicBlock &From, Block &Into) {
  for (const BasicBlock *To : successors(&From)) {
    bool IsBackEdge =
        Loops.isLoopHeader(To) && Loops.getLoopFor(To)->contains(&From);
    Edge &E = Into.Edges.emplace_back();
    E.To = (IsBackEdge ? MeetingPlaces : Positions).lookup(To);
    for (const PHINode &Phi : To->phis()) {
      const Value *Incoming = Phi.getIncomingValueForBlock(&From);
      std::optional<Operand> Source = operandFor(*Incoming, From);
      if (!Source) {
        Into.Steps.back().Source = &Phi;
        markUnmodelled(Into.Steps.back());
        continue;
      }
      E.Copies.emplace_back(Built.Values.lookup(&Phi).Own, *Source);
      const auto *Other = dyn_cast<PHINode>(Incoming);
      E.IsTangled |= Other && Other->getParent() == To;
    }
  }
}

void RoutineBuilder::spreadWrites() {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Block &B : reverse(Built.Blocks))
      for (const Edge &E : B.Edges) {
        Spaces Later = Built.Blocks[E.To].LaterWrites;
        Changed |= (Later & ~B.LaterWrites) != 0;
        B.LaterWrites |= Later;
      }
}

void RoutineBuilder::run() {
  orderBlocks();
  assignSlots();
  for (const BasicBlock &BB : F) {
    if (!Positions.contains(&BB))
      continue;
    Block &B = Built.Blocks[Positions.lookup(&BB)];
    B.Steps.reserve(BB.size());
    for (const Instruction &I : make_range(BB.getFirstNonPHIIt(), BB.end())) {
      B.Steps.push_back(prepareStep(I));
      B.LaterWrites |= B.Steps.back().Memory.Writes;
    }
    connect(BB, B);
  }
  spreadWrites();
}

Routine::Routine(const Function &F, Program &Whole) : Source(F) {
  RoutineBuilder(*this, Whole).run();
}
