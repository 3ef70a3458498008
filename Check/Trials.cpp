//===- Trials.cpp - Many runs, and the verdict on them --------------------===//

#include "Trials.h"
#include "Describe.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

/// A short function gets up to this many times the runs that were asked for,
/// while it stays within a hundredth of their budget.
static constexpr unsigned MostExtraRuns = 6;
/// For each run that was asked for.
static constexpr unsigned MostRedraws = 6;
/// Each time that the budget runs out, sizes shrink.
static constexpr unsigned Sizes[] = {256, 32, 4};
/// Code is right only if at most one value in this many is undecided.
static constexpr unsigned UndecidedShare = 100;

static Temper temperOf(uint64_t Seed, unsigned Draw, unsigned LargestSize) {
  // A long computation turns to NaN unless nearly all of its inputs are tame.
  static constexpr unsigned Edges[] = {0, 50, 2, 12, 0, 75, 0, 50};
  static constexpr unsigned Shrink[] = {2, 1, 4, 0, 3};
  return {mix(Seed, Draw), Edges[Draw % std::size(Edges)],
          std::max(LargestSize >> Shrink[Draw % std::size(Shrink)], 2u),
          Draw % 7 == 6};
}

/// Whether other inputs might show more of \p F than that it does nothing.
static bool mayDoMore(const Function &F) {
  auto Stores = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call ? Call->mayWriteToMemory() && Call->onlyAccessesArgMemory()
                : isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I);
  };
  return F.size() > 1 ? !F.onlyReadsMemory() : any_of(F.front(), Stores);
}

Report check::runTrials(const Function &F, const Processor &Chip,
                        const CheckOptions &Options,
                        function_ref<Trial(Inputs &)> Try) {
  Report Summary;
  Summary.Function = F.getName();
  Purposes Program(F);
  uint64_t Steps = 0, Open = 0;
  unsigned Redraws = 0, Shrunk = 0;
  bool HasFinished = false;
  std::string Obstacle, Doubt;
  std::vector<Inputs::Wish> Wishes;

  auto WantsMore = [&] {
    return Summary.Runs < Options.Runs
               ? Steps / (Summary.Values ? 4 : 12) < Options.StepBudget
               : Summary.Runs < MostExtraRuns * Options.Runs &&
                     Steps / Options.Runs < Options.StepBudget / 100;
  };
  for (unsigned Draw = 0; WantsMore() && Redraws < MostRedraws * Options.Runs &&
                          Shrunk != std::size(Sizes);
       ++Draw) {
    Temper Run = temperOf(Options.Seed, Draw, Sizes[Shrunk]);
    // A kernel may have been written for fewer threads than it allows.
    Run.HasSmallGroup = Shrunk > 1 || (!Obstacle.empty() && Draw % 2);
    Inputs Given(Program, Chip, Run);
    Given.grant(Wishes);
    auto [End, Seen, Taken] = Try(Given);
    Steps += Taken;
    // If nothing was seen, the same draw is tried with more of its tests
    // passed.
    if (End == Ending::Finished && !Seen.Same &&
        Given.wishes().size() > Wishes.size()) {
      Wishes = Given.wishes();
      --Draw;
    } else {
      Wishes.clear();
    }
    if (End == Ending::Fault || Seen.Different) {
      Summary.Result = Verdict::Wrong;
      Summary.Reason = Seen.Reason;
      Summary.Inputs = describeInputs(F, Given, Seen.Thread);
      return Summary;
    }
    if (End == Ending::NoModel) {
      Summary.Reason = Seen.Reason;
      return Summary;
    }
    Shrunk += End == Ending::OverBudget;
    if (End != Ending::Finished) {
      Obstacle =
          End == Ending::Undefined
              ? "undefined behaviour on every input tried: " + Seen.Reason
              : Seen.Reason;
      ++Redraws;
      continue;
    }

    HasFinished = true;
    Summary.Values += Seen.Same;
    Summary.Undecided += Seen.Undecided;
    Open += Seen.Open;
    if (Seen.Undecided)
      Doubt = Seen.Reason;
    // A run that leaves at the first bounds check shows little.
    ++(Seen.Same || Redraws + 1 >= MostRedraws * Options.Runs ? Summary.Runs
                                                              : Redraws);
  }

  if (!Summary.Values && !Summary.Undecided &&
      (Open || (!HasFinished && !Obstacle.empty())))
    Summary.Reason =
        Open ? "all that it computes is undef or poison" : Obstacle;
  else if (Summary.Undecided * UndecidedShare >
           Summary.Values + Summary.Undecided)
    Summary.Reason = Doubt;
  else if (!Summary.Values && (mayDoMore(F) || !Obstacle.empty()))
    Summary.Reason = "no input that was tried makes it do anything visible";
  else
    Summary.Result = Verdict::Right;
  return Summary;
}
