//===- Check.cpp - Is this object code right for this IR? -----------------===//

#include "quadrille/Check/Check.h"
#include "IR/Interpreter.h"
#include "Machine/Machine.h"
#include "Trials.h"
#include "World/Witnesses.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

namespace {

/// The IR's side of a check.
class Reference {
public:
  Reference(const Function &F, const Processor &Chip,
            const CheckOptions &Options)
      : F(F), Meaning(F, Chip),
        Limit{Options.StepBudget, Options.MemoryBudget} {}

  void run(Inputs &Given, Choices How, Outcome &Into) {
    Meaning.run(Given, How, Limit, Into);
  }

  Trial compareWith(Inputs &Given, Choices How, Outcome &Actual) {
    Outcome Expected(Given);
    run(Given, How, Expected);
    if (Expected.End != Ending::Finished)
      return Trial::endedBy(Expected);
    return {Ending::Finished, compare(F, Given.launch(), Expected, Actual),
            Expected.Steps};
  }

  /// After one of the IR's results has turned out to differ from \p Actual, as
  /// \p Picked says: whether all of them do.
  Trial settle(Inputs &Given, const Witnesses *Evidence, Outcome &Actual,
               Trial Picked) {
    Trial All = compareWith(Given, {Choices::KeepAll, Evidence}, Actual);
    if (All.End == Ending::Finished &&
        (All.Seen.Different || Picked.End != Ending::Finished ||
         All.Seen.Undecided < Picked.Seen.Different + Picked.Seen.Undecided))
      return All;
    // What did match is right all the same.
    Picked.Seen.Undecided += std::exchange(Picked.Seen.Different, 0);
    Picked.Seen.Reason = All.Seen.Reason;
    return Picked;
  }

  const Function &F;
  Interpreter Meaning;
  Budget Limit;
};

} // namespace

/// One IR instruction may become a loop, inside a loop over the lanes.
static uint64_t allowedSteps(uint64_t OfIR) { return 100'000 + 2'000 * OfIR; }

static Budget machineBudget(Budget IR, uint64_t StepsTaken) {
  return {std::min(allowedSteps(StepsTaken), 50 * IR.Steps), 4 * IR.Bytes};
}

static void blameEndlessLoop(Outcome &OfMachine, uint64_t StepsOfIR) {
  OfMachine.End = Ending::Fault;
  OfMachine.Reason =
      formatv("the code does not end in {0} steps, where the IR takes {1}",
              allowedSteps(StepsOfIR), StepsOfIR);
}

/// Takes back "right" if the inputs only went around what has no model.
static void doubtUnreached(Report &Summary, const Interpreter &IR,
                           std::optional<std::string> Unmodelled) {
  if (const llvm::Instruction *I = IR.findUnmodelled())
    Unmodelled = formatv("{0}", *I);
  if (Summary.Result != Verdict::Right || !Unmodelled)
    return;
  Summary.Result = Verdict::NotJudged;
  Summary.Reason = ("no model of '" + StringRef(*Unmodelled).ltrim() +
                    "', which no input reached")
                       .str();
}

Report check::checkFunction(const Function &F, ArrayRef<StringRef> Objects,
                            const TargetMachine &TM,
                            const CheckOptions &Options) {
  Processor Chip(TM, F);
  Expected<std::unique_ptr<Machine>> Loaded = Machine::load(F, Objects, Chip);
  if (!Loaded) {
    Report Refusal;
    Refusal.Function = F.getName();
    Refusal.Reason = toString(Loaded.takeError());
    return Refusal;
  }
  Machine &Code = **Loaded;
  Reference IR(F, Chip, Options);

  // Most functions have no choices, and can do without the evidence.
  bool HasChoices = false;
  Report Summary = runTrials(F, Chip, Options, [&](Inputs &Given) {
    // The IR goes first, since only it knows what to make up for a load.
    Outcome Expected(Given);
    IR.run(Given, {}, Expected);
    if (Expected.End != Ending::Finished)
      return Trial::endedBy(Expected);

    Budget Limit = machineBudget(IR.Limit, Expected.Steps);
    Outcome Actual(Given);
    Witnesses Evidence;
    uint64_t KnownToIR = Given.bytesMadeUp();
    Code.run(Given, Limit, Actual, HasChoices ? &Evidence : nullptr);
    // What only helpers load is not made up with care, and may be a long count.
    bool IsEndless = Actual.Steps > allowedSteps(Expected.Steps) &&
                     Given.bytesMadeUp() == KnownToIR &&
                     Expected.ThreadDoubt.empty();
    if (IsEndless)
      blameEndlessLoop(Actual, Expected.Steps);
    bool IsFault = Actual.End == Ending::Fault;
    if (!IsFault) {
      if (Actual.End != Ending::Finished)
        return Trial::endedBy(Actual);
      Trial First{Ending::Finished,
                  compare(F, Given.launch(), Expected, Actual), Expected.Steps};
      if (First.Seen.isMatch())
        return First;
    }

    if (!std::exchange(HasChoices, true)) {
      Outcome Again(Given);
      Code.run(Given, Limit, Again, &Evidence);
    }
    Evidence.seal();
    // The machine's choices may lead to undefined behaviour where ours did not.
    Choices AsMachine{Choices::PickOne, &Evidence};
    if (IsFault) {
      Outcome Guided(Given);
      IR.run(Given, AsMachine, Guided);
      return Trial::endedBy(
          Guided.End == Ending::Undefined ||
                  (IsEndless && Guided.End != Ending::Finished)
              ? Guided
              : Actual);
    }
    Trial Guided = IR.compareWith(Given, AsMachine, Actual);
    if (Guided.End == Ending::Undefined ||
        (Guided.End == Ending::Finished && Guided.Seen.isMatch()))
      return Guided;
    return IR.settle(Given, &Evidence, Actual, std::move(Guided));
  });
  Summary.Coverage = Code.coverage();
  doubtUnreached(Summary, IR.Meaning, Code.findUnmodelled());
  return Summary;
}

Report check::checkRefinement(const Function &Before, const Function &After,
                              const TargetMachine &TM,
                              const CheckOptions &Options) {
  Processor Chip(TM, Before);
  Reference Old(Before, Chip, Options), New(After, Chip, Options);
  Report Summary = runTrials(Before, Chip, Options, [&](Inputs &Given) {
    Outcome Expected(Given), Actual(Given);
    Old.run(Given, {}, Expected);
    if (Expected.End != Ending::Finished)
      return Trial::endedBy(Expected);
    New.run(Given, {}, Actual);
    if (Actual.End == Ending::Undefined) {
      Actual.End = Ending::Fault;
      Actual.Reason.insert(0, "its behaviour becomes undefined: ");
    }
    if (Actual.End != Ending::Finished)
      return Trial::endedBy(Actual);
    Trial First{Ending::Finished,
                compare(Before, Given.launch(), Expected, Actual),
                Expected.Steps};
    return First.Seen.isMatch()
               ? First
               : Old.settle(Given, nullptr, Actual, std::move(First));
  });
  for (const Reference *Side : {&Old, &New})
    doubtUnreached(Summary, Side->Meaning, {});
  return Summary;
}
