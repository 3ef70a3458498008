//===- Interpreter.cpp - What the IR means, on a workgroup of waves -------===//

#include "IR/Interpreter.h"
#include "IR/Wave.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

struct Interpreter::State : Program {
  using Program::Program;
};

Interpreter::Interpreter(const Function &F, const Processor &Chip)
    : Prepared(std::make_unique<State>(F, Chip)) {}

Interpreter::~Interpreter() = default;

const Instruction *Interpreter::findUnmodelled() const {
  return Prepared->findUnmodelled();
}

/// Of a run that has finished.
static void clear(Outcome &Done) {
  Done.Steps = 0;
  Done.Threads.clear();
  Done.Final.clear();
  Done.Messages.clear();
  Done.MemoryDoubt.clear();
  Done.ThreadDoubt.clear();
}

static void runOnce(Workgroup &Group) {
  Outcome &Into = Group.Into;
  unsigned Count = Group.Given.launch().Exec.size();
  Into.Threads.resize(Count * Group.Code.Chip.WaveSize);
  Into.Messages.resize(Count);
  for (const Variable &V : Group.Code.Objects.variables())
    if (V.At.In == Space::Global && V.Source->hasName())
      Into.Variables[V.Source->getName()] = V.At;

  std::vector<Wave> Waves;
  Waves.reserve(Count);
  for (unsigned Index = 0; Index != Count; ++Index)
    Waves.emplace_back(Group, Index).run();
  while (!Group.hasStopped() && !all_of(Waves, std::mem_fn(&Wave::hasEnded)))
    for (Wave &W : Waves)
      W.run();
}

void Interpreter::run(Inputs &Given, Choices How, Budget Limit, Outcome &Into) {
  constexpr unsigned MostAttempts = 4;
  Contested Loads;
  for (unsigned Attempt = 0; Attempt != MostAttempts; ++Attempt) {
    if (Attempt)
      clear(Into);
    Races Order(Loads);
    Workgroup Group{*Prepared, Given, How, Limit, Into, nullptr};
    if (Group.keepsAll())
      Group.Order = &Order;
    runOnce(Group);
    if (!Order.isOutdated() || Group.hasStopped())
      return;
  }
  Into.End = Ending::Undecided;
  Into.Reason = "loads race with the stores of other lanes";
}
